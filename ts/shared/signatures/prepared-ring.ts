/** A ring is prepared in its module once, and then named by a number, so that no call has to copy it. */
import { PqveilError } from '../checks/error.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Reply } from '../modules/reply.ts';

/** The exports of a module that keeps rings. It drops the least recent ones when it is full. */
export interface RingGlue extends Glue {
  is_prepared(handle: number): Reply<boolean>;
  forget_ring(handle: number): Reply<undefined>;
}

/** Checks an encoding and keeps its ring under `handle`. `Facts` is what that tells about the ring. */
export type Prepare<G extends RingGlue, Facts> = (
  wasm: Instance<G>,
  handle: number,
  bytes: Uint8Array,
) => Facts;

/** A handle has 32 bits. One that came round again could name another ring. */
const LAST_HANDLE = 2 ** 32 - 1;
let handles = 0;

function newHandle(): number {
  if (handles < LAST_HANDLE) return ++handles;
  throw new PqveilError(
    'too-large',
    'This program has made 2^32 rings, the limit. Restart it, and keep each ring instead of reading it again.',
  );
}

type Place = [wasm: Instance<RingGlue>, handle: number];
let unreachable: FinalizationRegistry<Place> | undefined;

function forget([wasm, handle]: Place): void {
  try {
    wasm.call((exports) => exports.forget_ring(handle));
  } catch {
    // No caller could catch this, and a module that fails is replaced with all its rings.
  }
}

export class PreparedRing<G extends RingGlue, Facts> {
  readonly wasm: Instance<G>;
  /** Its encoding, from which it can be prepared again. */
  readonly bytes: Uint8Array;
  readonly facts: Facts;
  readonly #prepare: Prepare<G, Facts>;
  readonly #handle = newHandle();

  /** It keeps `bytes` themselves, which nobody else may hold. */
  constructor(wasm: Instance<G>, bytes: Uint8Array, prepare: Prepare<G, Facts>) {
    this.facts = prepare(wasm, this.#handle, bytes);
    this.wasm = wasm;
    this.bytes = bytes;
    this.#prepare = prepare;
    // This only frees room sooner: the module's memory is bounded without it.
    if (typeof FinalizationRegistry !== 'function') return;
    unreachable ??= new FinalizationRegistry(forget);
    unreachable.register(this, [wasm, this.#handle]);
  }

  /** Calls an export that takes the ring, preparing it again if the module has dropped it or has been replaced. */
  call<T>(invoke: (exports: G, handle: number) => Reply<T>): T {
    const [wasm, handle] = [this.wasm, this.#handle];
    if (!wasm.call((exports) => exports.is_prepared(handle))) this.#prepare(wasm, handle, this.bytes);
    return wasm.call((exports) => invoke(exports, handle));
  }
}
