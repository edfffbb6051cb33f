// The tracer must catch leaks that are planted in hand-assembled modules, and nothing else.

import { describe, expect, test } from 'vitest';
import { functionType, name, SECTION, sized, TYPE, vector, writeSections } from './tracer/binary.js';
import { instrument } from './tracer/instrument.js';
import { variations } from './tracer/trace.js';

const [BLOCK, LOOP, IF, ELSE, END, BR_IF, BR_TABLE, CALL] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x0d, 0x0e, 0x10];
const [DROP, SELECT, I32_SUB, I32_DIV_U, I64_DIV_U, I64_EXTEND_U] = [0x1a, 0x1b, 0x6b, 0x6e, 0x80, 0xad];
const [BR, RETURN] = [0x0c, 0x0f];
const VOID = 0x40;
const SECRET = [0x20, 0];
const SET_SECRET = [0x22, 0];
const ZERO = [0x41, 0];
const ONE = [0x41, 1];
const ONE_64 = [0x42, 1];
const VECTOR = [0xfd, 12, Array(16).fill(7)];
const CALL_INDIRECT = [0x11, 0, 0];
const COPY = [0xfc, 10, 0, 0];
const FILL = [0xfc, 11, 0];
const access = (...opcode) => [...opcode, 0, 0];
const LOAD = [access(0x2d), DROP];
/** Keeps the secret on the stack, and loads through its local from address 0. */
const LOAD_FROM_ZERO = [SECRET, ZERO, SET_SECRET, LOAD];
const ELEMENT_SECTION = 9;

/** `main(secret)` calls `planted(secret)`, whose body is `code`. The table holds the two idle functions. */
function assemble(code) {
  const names = ['main', 'planted', 'idle', 'also idle'];
  const bodies = [[SECRET, CALL, 1], code, [], []];
  const nameMap = vector(names.map((text, index) => [index, ...name(text)]));
  return writeSections([
    { id: SECTION.type, content: vector([functionType([TYPE.i32])]) },
    { id: SECTION.function, content: vector(names.map(() => [0])) },
    { id: SECTION.table, content: vector([[TYPE.funcref, 0, 2]]) },
    { id: SECTION.memory, content: vector([[0, 1]]) },
    { id: SECTION.export, content: vector([[...name('main'), 0, 0]]) },
    { id: ELEMENT_SECTION, content: vector([[0, ...ZERO, END, ...sized([2, 3])]]) },
    { id: SECTION.code, content: vector(bodies.map((body) => sized([0, ...body.flat(Infinity), END]))) },
    { id: SECTION.custom, content: [...name('name'), 1, ...sized(nameMap)] },
  ]);
}

function traces(code, secrets = [0, 1], hooks = {}) {
  const { wasm, attach } = instrument(assemble(code), hooks);
  const instance = new WebAssembly.Instance(new WebAssembly.Module(wasm));
  const meters = attach(instance);
  return secrets.map((secret) => {
    meters.reset();
    instance.exports.main(secret);
    return meters.read();
  });
}

const LEAKS = {
  control: {
    'an if with arms of equal length': [SECRET, IF, VOID, ZERO, DROP, ELSE, ONE, DROP, END],
    br_if: [BLOCK, VOID, SECRET, BR_IF, 0, END],
    br_table: [BLOCK, VOID, SECRET, BR_TABLE, 1, 0, 1, END],
    select: [ZERO, ONE, SECRET, SELECT, DROP],
    'a typed select': [ZERO, ONE, SECRET, 0x1c, 1, TYPE.i32, DROP],
    call_indirect: [ZERO, SECRET, CALL_INDIRECT],
  },
  addresses: {
    'i32.load8_u': [SECRET, access(0x2d), DROP],
    'i32.store': [SECRET, ZERO, access(0x36)],
    'i64.store8': [SECRET, ONE_64, access(0x3c)],
    'v128.load': [SECRET, access(0xfd, 0), DROP],
    'v128.load64_splat': [SECRET, access(0xfd, 10), DROP],
    'v128.load32_zero': [SECRET, access(0xfd, 92), DROP],
    'v128.load8_lane': [SECRET, VECTOR, access(0xfd, 84), 0, DROP],
    'v128.store': [SECRET, VECTOR, access(0xfd, 11)],
    'v128.store64_lane': [SECRET, VECTOR, access(0xfd, 91), 0],
    "memory.copy's destination": [SECRET, ZERO, ONE, COPY],
    "memory.copy's source": [ZERO, SECRET, ONE, COPY],
    "memory.copy's length": [ZERO, ONE, SECRET, COPY],
    "memory.fill's destination": [SECRET, ZERO, ONE, FILL],
    "memory.fill's value": [ZERO, SECRET, ONE, FILL],
    "memory.fill's length": [ZERO, ONE, SECRET, FILL],
    'a load before a return': [SECRET, LOAD, RETURN],
    'a load before a branch out of the function': [SECRET, LOAD, BR, 0],
    'a pointer that was set since its last load': [LOAD_FROM_ZERO, 0x21, 0, SECRET, LOAD],
    'a pointer that was teed since its last load': [LOAD_FROM_ZERO, SET_SECRET, LOAD],
    'a pointer whose first load was skipped': [ZERO, IF, VOID, SECRET, LOAD, END, SECRET, LOAD],
    'a value that was stored before it is a pointer': [ZERO, SECRET, access(0x36), SECRET, LOAD],
    'the order of two loads': [SECRET, access(0x2d), DROP, ONE, SECRET, I32_SUB, access(0x2d), DROP],
  },
  divisions: {
    'i32.div_u': [SECRET, ONE, I32_DIV_U, DROP],
    'i64.div_u': [SECRET, I64_EXTEND_U, ONE_64, I64_DIV_U, DROP],
  },
};

describe.each(Object.entries(LEAKS))('a secret in %s', (aspect, leaks) => {
  test.each(Object.entries(leaks))('is caught in %s', (_, code) => {
    expect(variations(traces(code))).toEqual({ planted: [aspect] });
    expect(variations(traces(code, [1, 1]))).toEqual({});
  });
});

test('a secret that is only computed with and stored is no leak', () => {
  expect(variations(traces([ZERO, SECRET, ONE, I32_SUB, access(0x36)]))).toEqual({});
});

test('a condition reveals only whether it is zero', () => {
  expect(variations(traces([SECRET, IF, VOID, END], [1, 2]))).toEqual({});
});

test('instructions, branches and calls are counted exactly', () => {
  const countDown = [LOOP, VOID, SECRET, ONE, I32_SUB, SET_SECRET, BR_IF, 0, END];
  const [trace] = traces(countDown, [7]);
  expect(trace.count('instructions', 'planted')).toBe(7 * 5);
  expect(trace.count('instructions')).toBe(7 * 5 + 2);
  expect(trace.count('branches')).toBe(7);
  expect(trace.count('calls')).toBe(2);
});

test('a hook gets the arguments of each call', () => {
  const seen = [];
  traces([], [5, 9], { planted: (secret) => seen.push(secret) });
  expect(seen).toEqual([5, 9]);
});

test('what could make a comparison vacuous is refused', () => {
  const tailCall = [SECRET, 0x12, 2];
  expect(() => traces(tailCall)).toThrow('Unknown instruction 0x12');
  expect(() => traces([], [0], { inlined() {} })).toThrow('no function inlined');
  expect(() => traces([])[0].count('calls', 'inlined')).toThrow('no function inlined');
  expect(() => variations(traces([], [0]))).toThrow('two traces');
});
