// What the reference's `pqveil-cases` program prints, as tests.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Runs a subcommand, and gives a function from a kind to its `[name, case]` rows. Other fields are hexadecimal. */
export function referenceCases(subcommand, textFields) {
  const folder = process.env.PQVEIL_REFERENCE_BIN;
  if (!folder)
    throw new Error('PQVEIL_REFERENCE_BIN is not set. Run `npm test -- vitest`, which builds the reference.');
  const decode = (key, value) =>
    typeof value === 'string' && !['kind', 'name', ...textFields].includes(key)
      ? new Uint8Array(Buffer.from(value, 'hex'))
      : value;
  const cases = execFileSync(join(folder, 'pqveil-cases'), [subcommand], {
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
