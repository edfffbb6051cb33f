// Just enough of WebAssembly's binary format to find a module's sections.

export const PREAMBLE_BYTES = 8;

/** A position in a module. */
export class Cursor {
  /**
   * @param {Buffer} module
   * @param {number} position
   */
  constructor(module, position) {
    this.module = module;
    this.position = position;
  }

  /** @returns {number} An unsigned LEB128 number. */
  number() {
    const byte = this.module.readUint8(this.position++);
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
  }

  /** A length and that many bytes, which are not copied. */
  bytes() {
    const length = this.number();
    this.position += length;
    return this.module.subarray(this.position - length, this.position);
  }
}

/**
 * Each section's id, a cursor in its contents, and its whole encoding.
 * @param {Buffer} module
 */
export function* sectionsOf(module) {
  for (const cursor = new Cursor(module, PREAMBLE_BYTES); cursor.position < module.length; ) {
    const [start, id, contents] = [cursor.position, cursor.number(), cursor.bytes()];
    yield { id, contents: new Cursor(contents, 0), encoding: module.subarray(start, cursor.position) };
  }
}
