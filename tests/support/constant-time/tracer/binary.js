// The encodings of the WebAssembly binary format, and its sections.

export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  code: 10,
};
export const EXTERNAL = { function: 0, table: 1, global: 3 };
export const TYPE = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, funcref: 0x70 };

const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export class Reader {
  position = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.position >= this.bytes.length;
  }

  take(length) {
    if (this.position + length > this.bytes.length) throw new Error('The module is truncated.');
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  rest() {
    return this.take(this.bytes.length - this.position);
  }

  byte() {
    return this.take(1)[0];
  }

  /** Reads an unsigned LEB128 number, or skips a signed one. */
  number() {
    const byte = this.byte();
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
  }

  sized() {
    return this.take(this.number());
  }

  name() {
    return new TextDecoder().decode(this.sized());
  }

  vector(readItem) {
    return Array.from({ length: this.number() }, () => readItem(this));
  }

  /** Sections, or the subsections of the name section. */
  sections() {
    const sections = [];
    while (!this.isDone) sections.push({ id: this.byte(), content: this.sized() });
    return sections;
  }
}

export const unsigned = (value) =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];

/** The signed encoding of a value that is not negative. */
export const signed = (value) => (value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...signed(value >>> 7)]);

export const sized = (bytes) => unsigned(bytes.length).concat(Array.isArray(bytes) ? bytes : [...bytes]);
export const name = (text) => sized(new TextEncoder().encode(text));
export const vector = (items) => unsigned(items.length).concat(...items);
export const functionType = (params, results = []) => [0x60, ...sized(params), ...sized(results)];

export const readSections = (module) => new Reader(module.subarray(PREAMBLE.length)).sections();

export const writeSections = (sections) =>
  Uint8Array.from(PREAMBLE.concat(...sections.map(({ id, content }) => [id].concat(sized(content)))));

/** Adds `items` to a section that precedes the code, creating it if need be. Returns how many it had. */
export function extendSection(sections, id, items) {
  const position = sections.findIndex((section) => section.id >= id);
  if (sections[position].id !== id) sections.splice(position, 0, { id, content: Uint8Array.of(0) });
  const reader = new Reader(sections[position].content);
  const count = reader.number();
  sections[position].content = [...unsigned(count + items.length), ...reader.rest(), ...items.flat()];
  return count;
}
