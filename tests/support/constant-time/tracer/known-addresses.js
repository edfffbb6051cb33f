// Unrolled code loads many times through one pointer. Once the trace holds that pointer, the rest add nothing to it.

const [LOCAL_GET, LOCAL_SET, LOCAL_TEE] = [0x20, 0x21, 0x22];

/** Follows one function's instructions, in order. */
export class KnownAddresses {
  /** The locals that were hashed as addresses on every way here, and have not changed since. */
  #hashed = new Set();
  /** The local whose value is on top of the stack, if the last instruction put it there. */
  #top;

  /** Takes the next instruction, and says whether it is a load from an address that the trace already fixes. */
  implies({ bytes, isLabel, isLoad }) {
    const [opcode, pointer] = [bytes[0], this.#top];
    const local = opcode >= LOCAL_GET && opcode <= LOCAL_TEE ? bytes.subarray(1).join() : undefined;
    this.#top = opcode === LOCAL_SET ? undefined : local;
    if (opcode === LOCAL_SET || opcode === LOCAL_TEE) this.#hashed.delete(local);
    // Only at a label can another way join this one.
    if (isLabel) this.#hashed.clear();
    if (!isLoad || pointer === undefined) return false;
    if (this.#hashed.has(pointer)) return true;
    this.#hashed.add(pointer);
    return false;
  }
}
