import { PqveilError } from '../checks/error.ts';
import { decode, type Reply } from './reply.ts';

/** What every module's generated glue has. */
export interface Glue {
  /** Once the module is loaded, this only returns the current instance's exports. */
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  discard_instance(): void;
  start_instance(): void;
}

function explain(cause: unknown): string {
  // A failed allocation is a trap in the module, and a RangeError in JavaScript, as a full stack also is.
  const mayBeMemory =
    cause instanceof WebAssembly.RuntimeError ||
    (cause instanceof RangeError && /alloc|memory/i.test(cause.message));
  return mayBeMemory
    ? 'The WebAssembly module stopped, perhaps out of memory. Keys are intact; try again.'
    : "A call into the WebAssembly module failed, and this error's cause says why. Keys are intact.";
}

/** A loaded module. */
export class Instance<G extends Glue> {
  readonly #glue: G;
  /** The compiled module, which a thread can be sent. */
  readonly module: WebAssembly.Module;
  #hasTrapped = false;

  constructor(glue: G, module: WebAssembly.Module) {
    this.#glue = glue;
    this.module = module;
  }

  /** Calls an export. Any error but ours may have cut the module off halfway, so it is replaced. */
  call<T>(invoke: (exports: G) => Reply<T>): T {
    let frame: Reply<T>;
    try {
      if (this.#hasTrapped) this.#replace();
      frame = invoke(this.#glue);
    } catch (cause) {
      if (cause instanceof PqveilError) throw cause;
      this.#hasTrapped = true;
      throw new PqveilError('internal', explain(cause), { cause });
    }
    return decode(frame);
  }

  #replace(): void {
    const { memory } = this.#glue.initSync({ module: this.module });
    this.#glue.discard_instance();
    this.#glue.start_instance();
    // No later dispose() could reach the keys that it had expanded.
    new Uint8Array(memory.buffer).fill(0);
    this.#hasTrapped = false;
  }
}
