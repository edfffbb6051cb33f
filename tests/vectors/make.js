// Runs a family's function so that it always gives the same file.
import { createHash } from 'node:crypto';
import { mock } from 'node:test';
import { withoutHedge } from '../support/hedge.js';

const NOW = Date.parse('2030-01-01T12:00:00Z');
/** Every public key is shorter. Only the messages of interactive protocols are longer, and they come to megabytes. */
const LONGEST_STORED = 100_000;
const START_BYTES = 96;

const base64 = (bytes) => Buffer.from(bytes).toString('base64');

async function repeatably(name, make) {
  let draws = 0;
  crypto.getRandomValues = (array) => {
    const bytes = createHash('shake256', { outputLength: array.byteLength }).update(`${name} ${draws++}`);
    new Uint8Array(array.buffer, array.byteOffset).set(bytes.digest());
    return array;
  };
  mock.timers.enable({ apis: ['Date'], now: NOW });
  try {
    return await withoutHedge(make);
  } finally {
    mock.timers.reset();
    delete crypto.getRandomValues;
  }
}

/** The text of a file of vectors. Unless it `isWhole`, a long value is only described. */
export async function makeFile(name, make, isWhole = false) {
  const { text = {}, bytes = {} } = await repeatably(name, make);
  const file = { text, base64: {} };
  for (const [field, value] of Object.entries(bytes)) {
    if (isWhole || value.length <= LONGEST_STORED) {
      file.base64[field] = base64(value);
      continue;
    }
    const sha256 = createHash('sha256').update(value).digest('hex');
    file.long ??= {};
    file.long[field] = { length: value.length, sha256, start: base64(value.subarray(0, START_BYTES)) };
  }
  return `${JSON.stringify(file, (_, value) => (typeof value === 'bigint' ? String(value) : value), 2)}\n`;
}
