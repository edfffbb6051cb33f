// Decodes instructions, and says which of their operands timing or a cache could reveal.

import { TYPE } from './binary.js';

const { i32, i64, f32, f64, v128 } = TYPE;

// `operands` are the types on top of the stack, deepest first. The first `watched` of them go into `aspect`.
const reveals = (aspect, operands, watched = operands.length) => ({ aspect, operands, watched });
const store = (type) => reveals('addresses', [i32, type], 1);

const PLAIN = {};
const LABEL = { isLabel: true };
const JUMP = { endsRun: true };
const CHOICE = reveals('control', [i32]);
const SELECT = { ...CHOICE, isBoolean: true };
const BRANCH = { ...SELECT, ...JUMP, isBranch: true };
const TABLE_BRANCH = { ...CHOICE, ...JUMP, isBranch: true };
const LOAD = { ...reveals('addresses', [i32]), isLoad: true };

const numbers = (count) => (reader) => {
  for (let i = 0; i < count; i++) reader.number();
};
const bytes = (count) => (reader) => reader.take(count);
const [none, one, two] = [0, 1, 2].map(numbers);
const labels = (reader) => numbers(reader.number() + 1)(reader);
const memoryLane = (reader) => [two(reader), reader.byte()];

// Rows are [first opcode, last opcode, how to skip the immediates, effect]. The first that matches counts.
const CORE = [
  [0x00, 0x00, none, JUMP], // unreachable
  [0x01, 0x01, none], // nop
  [0x02, 0x03, one, LABEL], // block, loop
  [0x04, 0x04, one, BRANCH], // if
  [0x05, 0x05, none, LABEL], // else
  [0x0b, 0x0b, none, LABEL], // end
  [0x0c, 0x0c, one, JUMP], // br
  [0x0d, 0x0d, one, BRANCH], // br_if
  [0x0e, 0x0e, labels, TABLE_BRANCH], // br_table
  [0x0f, 0x0f, none, { ...JUMP, isReturn: true }], // return
  [0x10, 0x10, one], // call
  [0x11, 0x11, two, CHOICE], // call_indirect
  [0x1a, 0x1a, none], // drop
  [0x1b, 0x1b, none, SELECT],
  [0x1c, 0x1c, two, SELECT], // with a type
  [0x20, 0x24, one], // locals and globals
  [0x25, 0x25, one, LOAD], // table.get
  [0x26, 0x26, one], // table.set, which only wasm-bindgen's table of JavaScript values meets
  [0x28, 0x35, two, LOAD],
  [0x36, 0x36, two, store(i32)],
  [0x37, 0x37, two, store(i64)],
  [0x38, 0x38, two, store(f32)],
  [0x39, 0x39, two, store(f64)],
  [0x3a, 0x3b, two, store(i32)],
  [0x3c, 0x3e, two, store(i64)],
  [0x3f, 0x3f, one], // memory.size
  [0x40, 0x40, one, reveals('addresses', [i32])], // memory.grow
  [0x41, 0x42, one], // integer constants
  [0x43, 0x43, bytes(4)], // f32.const
  [0x44, 0x44, bytes(8)], // f64.const
  [0x6d, 0x70, none, reveals('divisions', [i32, i32])],
  [0x7f, 0x82, none, reveals('divisions', [i64, i64])],
  [0x45, 0xc4, none], // other arithmetic
  [0xd0, 0xd0, one], // ref.null
  [0xd1, 0xd1, none], // ref.is_null
  [0xd2, 0xd2, one], // ref.func
];

const BULK = [
  [0, 7, none], // saturating conversions
  [10, 10, two, reveals('addresses', [i32, i32, i32])], // memory.copy
  [11, 11, one, reveals('addresses', [i32, i32, i32])], // memory.fill
  [15, 17, one], // table.grow, size and fill
];

const SIMD = [
  [0, 10, two, LOAD], // whole, extending and splat
  [11, 11, two, store(v128)],
  [12, 13, bytes(16)], // v128.const, i8x16.shuffle
  [21, 34, bytes(1)], // extract_lane, replace_lane
  [84, 91, memoryLane, store(v128)], // lane loads take the same operands as lane stores
  [92, 93, two, LOAD], // zero-padded
  [14, 255, none], // arithmetic
];

const PREFIXED = { 252: BULK, 253: SIMD };

/** The next instruction's `bytes` and effect. An unknown one is an error, since it might hide a leak. */
export function readInstruction(reader) {
  const start = reader.position;
  const first = reader.byte();
  const [rows, opcode] = first in PREFIXED ? [PREFIXED[first], reader.number()] : [CORE, first];
  const row = rows.find(([low, high]) => low <= opcode && opcode <= high);
  const read = () => reader.bytes.subarray(start, reader.position);
  if (!row) throw new Error(`Unknown instruction 0x${Buffer.from(read()).toString('hex')}.`);
  const [, , skipImmediates, effect = PLAIN] = row;
  skipImmediates(reader);
  return { bytes: read(), ...effect };
}
