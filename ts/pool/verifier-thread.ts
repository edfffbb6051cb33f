import { Thread } from '../shared/platform/thread.ts';
import type { Job } from './jobs.ts';
import type { Call } from './worker.ts';

export interface AnyPublicKey {
  readonly keyId: string;
  toBytes(): Uint8Array;
}

const MAX_KEYS = 16;

/** One of a pool's threads, and the keys that it has been sent. */
export class VerifierThread extends Thread<Call, boolean> {
  /** The least recently used first. */
  readonly #keyIds: Set<string>;
  readonly #addonFile: string | undefined;

  /** Without an `addonFile`, it verifies in WebAssembly. */
  constructor(addonFile: string | undefined) {
    const keyIds = new Set<string>();
    super(new URL('./worker.js', import.meta.url), () => keyIds.clear());
    this.#keyIds = keyIds;
    this.#addonFile = addonFile;
  }

  /** Resolves once it is ready. */
  start(): Promise<boolean> {
    return this.call({ addonFile: this.#addonFile });
  }

  verify(publicKey: AnyPublicKey, job: Job): Promise<boolean> {
    const { keyId } = publicKey;
    const key = this.#keyIds.delete(keyId) ? undefined : publicKey.toBytes();
    const [forget] = this.#keyIds.size < MAX_KEYS ? [] : this.#keyIds;
    if (forget) this.#keyIds.delete(forget);
    this.#keyIds.add(keyId);
    return this.call({ addonFile: this.#addonFile, verification: { keyId, key, forget, job } });
  }
}
