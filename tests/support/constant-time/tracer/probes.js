// Rewrites one function's body, so that it keeps its own counters and hashes in globals.

import { Reader, signed, TYPE, unsigned, vector } from './binary.js';
import { readInstruction } from './instructions.js';

const COUNTERS = ['calls', 'instructions', 'branches'];
export const ASPECTS = ['control', 'addresses', 'divisions'];
/** One function's globals, in order. */
export const METERS = [...COUNTERS, ...ASPECTS];

const withIndex = (opcode) => (index) => [opcode, ...unsigned(index)];
const [localGet, localSet, globalGet, globalSet] = [0x20, 0x21, 0x23, 0x24].map(withIndex);
const i64Const = (value) => [0x42, ...signed(value)];
const [I32_EQZ, I64_ADD, I64_MUL, I64_ROTL, I64_EXTEND_U] = [0x45, 0x7c, 0x7e, 0x89, 0xad];

const SCRATCH_TYPES = [TYPE.i32, TYPE.i64, TYPE.f32, TYPE.f64, TYPE.v128];
const MOST_OPERANDS = 3;

const add = (global, amount) => [...globalGet(global), ...i64Const(amount), I64_ADD, ...globalSet(global)];

/** `hash = rotl((hash + value + 1) · odd, 29)`. It is a bijection, so one changed value always shows. */
const fold = (global, value) => [
  ...[...globalGet(global), ...value, I64_ADD, ...i64Const(1), I64_ADD],
  ...[...i64Const(0x5bd1e995), I64_MUL, ...i64Const(29), I64_ROTL, ...globalSet(global)],
];

/** Moves an instruction's operands to scratch locals, hashes the watched ones, and puts them all back. */
function probe({ operands, watched, isBoolean }, global, firstScratch) {
  const locals = operands.map((type, i) => firstScratch + MOST_OPERANDS * SCRATCH_TYPES.indexOf(type) + i);
  const value = (local, i) => [
    ...localGet(local),
    ...(isBoolean ? [I32_EQZ] : []),
    ...(operands[i] === TYPE.i32 ? [I64_EXTEND_U] : []),
  ];
  return [
    ...locals.toReversed().flatMap(localSet),
    ...locals.slice(0, watched).flatMap((local, i) => fold(global, value(local, i))),
    ...locals.flatMap(localGet),
  ];
}

/** Code that passes a function's arguments to entry `slot` of `table`. */
export function callWithArguments(params, { type, table, slot }) {
  const args = params.flatMap((_, index) => localGet(index));
  return [...args, 0x41, ...signed(slot), 0x11, ...unsigned(type), ...unsigned(table)];
}

/** The new body. Its meters start at `firstGlobal`, and `prologue` runs first, unmeasured. */
export function addProbes({ params, body }, firstGlobal, prologue) {
  const global = (meter) => firstGlobal + METERS.indexOf(meter);
  const reader = new Reader(body);
  const locals = reader.vector(() => [reader.number(), reader.byte()]);
  const firstScratch = locals.reduce((total, [count]) => total + count, params.length);
  locals.push(...SCRATCH_TYPES.map((type) => [MOST_OPERANDS, type]));

  const code = vector(locals.map(([count, type]) => [...unsigned(count), type]));
  code.push(...prologue, ...add(global('calls'), 1));
  // Instructions are counted once for each straight run. `block`, `loop`, `else` and `end` are only labels.
  let run = 0;
  while (!reader.isDone) {
    const instruction = readInstruction(reader);
    if (!instruction.isLabel) run++;
    if (run > 0 && (instruction.isLabel || instruction.endsRun)) {
      code.push(...add(global('instructions'), run));
      run = 0;
    }
    if (instruction.isBranch) code.push(...add(global('branches'), 1));
    if (instruction.aspect) code.push(...probe(instruction, global(instruction.aspect), firstScratch));
    code.push(...instruction.bytes);
  }
  return code;
}
