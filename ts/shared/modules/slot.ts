import type { Glue, Instance } from './instance.ts';
import type { Reply } from './reply.ts';

export interface SlotGlue extends Glue {
  empty_slot(slot: bigint): Reply<undefined>;
}

let lastId = 0n;
let unreachable: FinalizationRegistry<() => void> | undefined;

/** Made out here, so that it holds no reference to its slot. */
function emptier(wasm: Instance<SlotGlue>, id: bigint): () => void {
  return () => {
    try {
      wasm.call((exports) => exports.empty_slot(id));
    } catch {
      // A module that fails is wiped and replaced, with all its slots.
    }
  };
}

/** A session's place in its module, for the state of silent transfers, which never leaves it. */
export class Slot {
  readonly id = ++lastId;
  /** Wipes the state. It also happens when the slot can no longer be reached. */
  readonly empty: () => void;

  constructor(wasm: Instance<SlotGlue>) {
    this.empty = emptier(wasm, this.id);
    if (typeof FinalizationRegistry !== 'function') return;
    unreachable ??= new FinalizationRegistry((empty) => empty());
    unreachable.register(this, this.empty);
  }
}
