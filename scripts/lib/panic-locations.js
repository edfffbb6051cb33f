// A panic is a trap that prints nothing, so nobody can read the files, lines and columns that Rust keeps for each one.
// They are 2% of a download, and only nightly Rust has a flag that leaves them out.

import { readFileSync, writeFileSync } from 'node:fs';
import { sectionsOf } from './sections.js';

const DATA_SECTION = 11;
/** How a segment with a fixed address begins: it is active, and then comes `i32.const`. */
const [ACTIVE, CONSTANT] = [0, 0x41];
/** The address and the length of a file's name, a line and a column. */
const LOCATION_BYTES = 16;

/**
 * The first segment, which has the constants.
 * @param {Buffer} module
 */
function constantsOf(module) {
  const data = [...sectionsOf(module)].find(({ id }) => id === DATA_SECTION)?.contents;
  if (!data?.number() || data.number() !== ACTIVE || data.number() !== CONSTANT) return undefined;
  const [address, _end, bytes] = [data.number(), data.number(), data.bytes()];
  return { address, bytes };
}

/**
 * Overwrites a module's panic locations with zeros. Nothing moves, and no code changes.
 * @param {string} modulePath
 */
export function blankPanicLocations(modulePath) {
  const module = readFileSync(modulePath);
  const { address = 0, bytes = Buffer.alloc(0) } = constantsOf(module) ?? {};
  const found = [];
  for (let at = -address & 3; at + LOCATION_BYTES <= bytes.length; at += 4) {
    /** @param {number} index */
    const field = (index) => bytes.readUint32LE(at + 4 * index);
    const [start, length, line, column] = [field(0) - address, field(1), field(2), field(3)];
    if (start < 0 || length > 256 || line >= 2 ** 16 || column >= 2 ** 8 || line * column === 0) continue;
    const file = bytes.subarray(start, start + length + 1);
    if (/^[!-~]+\.rs\0$/.test(file.toString('latin1')))
      found.push(file, bytes.subarray(at, at + LOCATION_BYTES));
  }
  for (const range of found) range.fill(0);
  writeFileSync(modulePath, module);
}
