// The build overwrites the files, lines and columns that Rust keeps for its panics.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { blankPanicLocations } from '../../scripts/lib/panic-locations.js';
import { root } from '../../scripts/lib/paths.js';

test('no shipped module names a Rust file', () => {
  const modules = readdirSync(join(root, 'wasm')).filter((name) => name.endsWith('.wasm'));
  const named = modules.flatMap((name) => {
    const files = readFileSync(join(root, 'wasm', name), 'latin1').match(/[\w/-]{3,80}\.rs\b/g) ?? [];
    return files.map((file) => `${name}: ${file}`);
  });
  expect(modules).toContain('blind_bg.wasm');
  expect(named).toEqual([]);
});

const ADDRESS = 32;
const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
const sized = (bytes) => [bytes.length, ...bytes];

/** A module with one page of memory, whose data is `parts`. It must be short enough for lengths of one byte. */
function moduleOf(parts) {
  const segment = [0, 0x41, ADDRESS, 0x0b, ...sized(Buffer.concat(parts.map((part) => Buffer.from(part))))];
  return Buffer.from([
    0,
    ...Buffer.from('asm'),
    1,
    0,
    0,
    0,
    5,
    ...sized([1, 0, 1]),
    11,
    ...sized([1, ...segment]),
  ]);
}

test('only locations and their names change', () => {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'made-up.wasm');
  const name = 'src/a.rs\0\0\0\0';
  const locations = [words(ADDRESS, 8, 12, 5), words(ADDRESS, 8, 40, 9)];
  // Text that is no Rust file, and a Rust file with no line.
  const others = ['a.txt\0\0\0', 'b.rs\0\0\0\0', words(ADDRESS + 44, 5, 1, 1), words(ADDRESS + 52, 4, 0, 1)];
  writeFileSync(path, moduleOf([name, ...locations, ...others]));
  blankPanicLocations(path);
  expect(readFileSync(path)).toEqual(moduleOf([Buffer.alloc(44), ...others]));
  expect(WebAssembly.validate(readFileSync(path))).toBe(true);
});
