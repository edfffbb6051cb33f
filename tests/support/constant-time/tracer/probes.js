// Rewrites one function's body, so that it keeps its own counters and hashes in globals. Each call gathers them in
// locals, which is much faster, and reports them as it ends.

import { Reader, signed, TYPE, unsigned, vector } from './binary.js';
import { readInstruction } from './instructions.js';
import { KnownAddresses } from './known-addresses.js';

const COUNTERS = ['calls', 'instructions', 'branches'];
export const ASPECTS = ['control', 'addresses', 'divisions'];
/** One function's globals, in order. */
export const METERS = [...COUNTERS, ...ASPECTS];

const withIndex = (opcode) => (index) => [opcode, ...unsigned(index)];
const [localGet, localSet, globalGet, globalSet] = [0x20, 0x21, 0x23, 0x24].map(withIndex);
const i64Const = (value) => [0x42, ...signed(value)];
const [I32_EQZ, I64_ADD, I64_MUL, I64_ROTL, I64_EXTEND_U] = [0x45, 0x7c, 0x7e, 0x89, 0xad];
const [BLOCK, END, RETURN_OPCODE] = [0x02, 0x0b, 0x0f];
const RETURN = Symbol('return');

const SCRATCH_TYPES = [TYPE.i32, TYPE.i64, TYPE.f32, TYPE.f64, TYPE.v128];
const MOST_OPERANDS = 3;

const add = (local, amount) => [...localGet(local), ...i64Const(amount), I64_ADD, ...localSet(local)];

const SCRAMBLE = [...i64Const(0x5bd1e995), I64_MUL, ...i64Const(29), I64_ROTL];
/** Makes the hash on the stack `rotl((hash + value + 1) · odd, 29)`. It is a bijection, so one changed value always shows. */
const mix = (value) => [...value, ...i64Const(1), I64_ADD, I64_ADD, ...SCRAMBLE];
const fold = (local, value) => [...localGet(local), ...mix(value), ...localSet(local)];

/** Moves an instruction's operands to scratch locals, hashes the watched ones, and puts them all back. */
function probe({ operands, watched, isBoolean }, hash, firstScratch) {
  const locals = operands.map((type, i) => firstScratch + MOST_OPERANDS * SCRATCH_TYPES.indexOf(type) + i);
  const value = (local, i) => [
    ...localGet(local),
    ...(isBoolean ? [I32_EQZ] : []),
    ...(operands[i] === TYPE.i32 ? [I64_EXTEND_U] : []),
  ];
  return [
    ...locals.toReversed().flatMap(localSet),
    ...locals.slice(0, watched).flatMap((local, i) => fold(hash, value(local, i))),
    ...locals.flatMap(localGet),
  ];
}

/** Code that passes a function's arguments to entry `slot` of `table`. */
export function callWithArguments(params, { type, table, slot }) {
  const args = params.flatMap((_, index) => localGet(index));
  return [...args, 0x41, ...signed(slot), 0x11, ...unsigned(type), ...unsigned(table)];
}

/**
 * The function's instructions with their probes, where `local(meter)` is the local that holds a meter, and `RETURN`
 * stands for each return.
 */
function probedCode(reader, local, firstScratch) {
  const code = [];
  const known = new KnownAddresses();
  // Instructions are counted once for each straight run. `block`, `loop`, `else` and `end` are only labels.
  let run = 0;
  while (!reader.isDone) {
    const instruction = readInstruction(reader);
    if (!instruction.isLabel) run++;
    if (run > 0 && (instruction.isLabel || instruction.endsRun)) {
      code.push(...add(local('instructions'), run));
      run = 0;
    }
    if (instruction.isBranch) code.push(...add(local('branches'), 1));
    const isImplied = known.implies(instruction);
    if (instruction.aspect && !isImplied)
      code.push(...probe(instruction, local(instruction.aspect), firstScratch));
    code.push(...(instruction.isReturn ? [RETURN] : instruction.bytes));
  }
  return code;
}

/**
 * The new body. Its meters start at `firstGlobal`, and `prologue` runs first, unmeasured. `blockType` is the index of a
 * type that takes nothing and gives the function's results.
 */
export function addProbes({ params, body }, { firstGlobal, blockType, prologue }) {
  const reader = new Reader(body);
  const locals = reader.vector(() => [reader.number(), reader.byte()]);
  const firstMeter = locals.reduce((total, [count]) => total + count, params.length);
  locals.push([METERS.length, TYPE.i64], ...SCRATCH_TYPES.map((type) => [MOST_OPERANDS, type]));

  const used = new Set();
  function local(meter) {
    used.add(meter);
    return firstMeter + METERS.indexOf(meter);
  }
  const countCall = add(local('calls'), 1);
  const code = probedCode(reader, local, firstMeter + METERS.length);
  const report = [...used].flatMap((meter) => {
    const [global, value] = [firstGlobal + METERS.indexOf(meter), localGet(local(meter))];
    const combined = COUNTERS.includes(meter) ? [...value, I64_ADD] : mix(value);
    return [...globalGet(global), ...combined, ...globalSet(global)];
  });

  // The body becomes a block, so that a branch out of it still reaches the report.
  const result = vector(locals.map(([count, type]) => [...unsigned(count), type]));
  result.push(...prologue, ...countCall, BLOCK, ...signed(blockType));
  for (const byte of code) {
    if (byte === RETURN) result.push(...report, RETURN_OPCODE);
    else result.push(byte);
  }
  return result.concat(report, END);
}
