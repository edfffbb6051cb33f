import { createCipheriv } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vectors } from '../../scripts/lib/paths.js';

/** The text of an outside vector file, or undefined and a warning if it is absent. */
export function readVectors(relativePath) {
  const path = join(vectors, relativePath);
  if (existsSync(path)) return readFileSync(path, 'utf8');
  // Reporters may hide what a skipped test logs; this gets through.
  process.stderr.write(`\n*** VECTORS NOT CHECKED: ${path} is absent. Set PQVEIL_VECTORS. ***\n`);
}

/** The entries of a NIST response file among those, if it is there. */
export function readEntries(relativePath) {
  const text = readVectors(relativePath);
  if (text === undefined) return undefined;
  const fields = (entry) => [...entry.matchAll(/^(\w+) = (\w*)/gm)].map(([, name, value]) => [name, value]);
  const entries = text.split(/^(?=count = )/m);
  return entries.map((entry) => Object.fromEntries(fields(entry))).filter((entry) => 'count' in entry);
}

/** NIST's AES-256 CTR-DRBG, from a 48-byte seed. Returns the function that draws bytes. */
export function nistDrbg(seed) {
  let state = Buffer.alloc(48);
  function draw(length, mixed = []) {
    const cipher = createCipheriv('aes-256-ctr', state.subarray(0, 32), state.subarray(32));
    const blocks = (count) => cipher.update(Buffer.alloc(16 * count));
    // The counter is raised before its first use.
    blocks(1);
    const output = blocks(Math.ceil(length / 16)).subarray(0, length);
    state = blocks(3).map((byte, index) => byte ^ (mixed[index] ?? 0));
    return output;
  }
  draw(0, seed);
  return (length) => draw(length);
}
