// Patches a leak into a copy of a shipped module.

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import {
  EXTERNAL,
  extendSection,
  name,
  Reader,
  readSections,
  SECTION,
  sized,
  TYPE,
  unsigned,
  vector,
  writeSections,
} from '../support/constant-time/tracer/binary.js';
import { instances } from '../support/instances.js';

const MUTABLE_ZERO = [TYPE.i32, 1, 0x41, 0, 0x0b];
/** A key's seed follows its header. */
const SEED_OFFSET = 3;

/** If the low bit of the key in the first argument is set, counts from `turns` down to zero. */
function leak(turns, counter) {
  const [get, set] = [0x23, 0x24].map((opcode) => (global) => [opcode, ...unsigned(global)]);
  const isBitSet = [0x20, 0, 0x2d, 0, SEED_OFFSET, 0x41, 1, 0x71];
  const decrement = [...get(counter), 0x41, 1, 0x6b, ...set(counter)];
  const loop = [0x03, 0x40, ...decrement, ...get(counter), 0x0d, 0, 0x0b];
  return [...isBitSet, ...get(turns), 0x6c, ...set(counter), ...get(counter), 0x04, 0x40, ...loop, 0x0b];
}

/** Loads `module` through its `init`, with the leak at the start of an export. It gives the global that holds `turns`. */
export async function loadWithLeak(module, init, exported) {
  const sections = readSections(
    await readFile(createRequire(import.meta.url).resolve(`pqveil/wasm/${module}.wasm`)),
  );
  const section = (id) => sections.find((candidate) => candidate.id === id);
  const items = (id, readItem) => new Reader(section(id).content).vector(readItem);
  const exports = items(SECTION.export, (reader) => [reader.name(), reader.byte(), reader.number()]);
  const imports = new Reader(section(SECTION.import).content).number();
  const index = exports.find(([candidate]) => candidate === exported)[2] - imports;

  const turns = extendSection(sections, SECTION.global, [MUTABLE_ZERO, MUTABLE_ZERO]);
  extendSection(sections, SECTION.export, [[...name('turns'), EXTERNAL.global, ...unsigned(turns)]]);
  const bodies = items(SECTION.code, (reader) => reader.sized());
  const body = new Reader(bodies[index]);
  body.vector((locals) => [locals.number(), locals.byte()]);
  bodies[index] = [...body.bytes.subarray(0, body.position), ...leak(turns, turns + 1), ...body.rest()];
  section(SECTION.code).content = vector(bodies.map(sized));

  await init({ wasm: writeSections(sections) });
  return instances.at(-1).exports.turns;
}
