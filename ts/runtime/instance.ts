import { PqveilError } from './error.ts';
import { Reply } from './reply.ts';

/** What every module's generated glue has. */
export interface Glue {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  discard_instance(): void;
}

/** A loaded module. */
export class Instance<G extends Glue> {
  readonly #glue: G;

  constructor(glue: G) {
    this.#glue = glue;
  }

  /** Calls an export. Its arguments are checked beforehand, so whatever it throws is a trap. */
  call(invoke: (exports: G) => Uint8Array): Reply {
    let frame: Uint8Array;
    try {
      frame = invoke(this.#glue);
    } catch (cause) {
      this.#glue.discard_instance();
      const message = 'The WebAssembly module stopped, perhaps out of memory. Keys are intact; try again.';
      throw new PqveilError('internal', message, { cause });
    }
    return new Reply(frame);
  }
}
