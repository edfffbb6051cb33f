// What browsers' bundlers need of the package, checked quickly. tests/installs runs the bundlers themselves.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';
import { describe, expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';

const NODE_ONLY = ['./express', './hono', './node', './pool', './postgres', './sqlite', './threshold/node'];

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const subpaths = Object.keys(exports).filter((path) => !path.includes('.', 1) && !NODE_ONLY.includes(path));

describe.each(subpaths)('%s', (subpath) => {
  test('bundles as one script, which is all that a Worker can be in Vite 6 and 7', async () => {
    const input = join(root, exports[subpath].default);
    const { output } = await build({ input, platform: 'browser', write: false, logLevel: 'silent' });
    expect(output.filter(({ type }) => type === 'chunk')).toHaveLength(1);
    // The glue's own loader is never called, so it must not be downloaded.
    expect(output[0].code).not.toContain('instantiateStreaming');
  });

  test("is the same module in a dev server, behind a file that Vite's optimiser passes over", () => {
    const entry = join(root, exports[subpath].development.browser);
    const [, source] = readFileSync(entry, 'utf8').match(/^export \* from '(.+)';$/m);
    expect(entry).toMatch(/\.jsx$/);
    expect(join(dirname(entry), source)).toBe(join(root, exports[subpath].default));
  });
});
