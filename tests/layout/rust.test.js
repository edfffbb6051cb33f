// A crate whose library has `test = false` would silently skip a test in its sources.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rustCore } from '../../scripts/lib/paths.js';

test.each(['addon', 'pqveil', 'primitives', 'proofs', 'reference', 'schemes'])(
  'every test of rust-core/%s is in its tests folder',
  (crate) => {
    const folder = join(rustCore, crate, 'src');
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.rs'));
    const hasTest = (file) => /#\[.*(\b|_)test\b/.test(readFileSync(join(folder, file), 'utf8'));
    expect(files).toContain('lib.rs');
    expect(files.filter(hasTest)).toEqual([]);
  },
);
