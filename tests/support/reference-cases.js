// What the reference's `pqveil-cases` program prints, as tests.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { cargoTarget, root } from '../../scripts/lib/paths.js';

/** The folder of the reference's programs and the addon. `npm test` has built them. Otherwise cargo does, if they are stale. */
export function rustPrograms() {
  if (process.env.PQVEIL_REFERENCE_BIN) return process.env.PQVEIL_REFERENCE_BIN;
  const build = ['build', '--quiet', '--workspace', '--lib', '--bins'];
  execFileSync(process.execPath, [join(root, 'scripts/cargo.js'), ...build], { stdio: 'inherit' });
  return join(cargoTarget, 'debug');
}

/** Runs a subcommand, and gives a function from a kind to its `[name, case]` rows. Other fields are hexadecimal. */
export function referenceCases(subcommand, textFields) {
  const decode = (key, value) =>
    typeof value === 'string' && !['kind', 'name', ...textFields].includes(key)
      ? new Uint8Array(Buffer.from(value, 'hex'))
      : value;
  const cases = execFileSync(join(rustPrograms(), 'pqveil-cases'), [subcommand], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  })
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line, decode));
  return (kind) => {
    const found = cases.filter((entry) => entry.kind === kind);
    if (found.length === 0) throw new Error(`The reference printed no "${kind}" case.`);
    return found.map((entry) => [entry.name, entry]);
  };
}
