// Which test files cannot share a worker: the package loads each WebAssembly module once in a process.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { filesEnding, TESTS } from './discovery.js';

const SIGNS = [
  // It decides or watches how a module or the addon loads, or how their memory is freed.
  /\binit\(|\bWebAssembly\.|\bdlopen\(|\bFinalizationRegistry\b/,
  // The package remembers which servers last answered at these addresses.
  /\brequestFromServers\b/,
  /^\/\/ Needs its own process/m,
];
const RELATIVE_IMPORT = /(?:from |import |import\()'(\.[^']+)'/g;

/** Their paths from the repository's root. A sign counts in the file, and in any helper that it imports. */
export function filesNeedingOwnProcess() {
  const read = new Map();
  function describe(file) {
    if (!read.has(file)) {
      const text = readFileSync(file, 'utf8');
      const helpers = Array.from(text.matchAll(RELATIVE_IMPORT), ([, path]) =>
        join(dirname(file), path),
      ).filter((path) => path.startsWith(TESTS + sep) && existsSync(path));
      read.set(file, { hasSign: SIGNS.some((sign) => sign.test(text)), helpers });
    }
    return read.get(file);
  }
  function needsOwnProcess(test) {
    const files = new Set([test]);
    for (const file of files) for (const helper of describe(file).helpers) files.add(helper);
    return [...files].some((file) => describe(file).hasSign);
  }
  return [...filesEnding('.test.js'), ...filesEnding('.test.ts')]
    .filter(needsOwnProcess)
    .map((file) => relative(root, file).replaceAll(sep, '/'));
}
