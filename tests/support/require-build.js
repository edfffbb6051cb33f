// Both runners start with this, so that a missing build is one error and not one for each file.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';

export function requireBuild() {
  if (!['dist', 'wasm'].every((folder) => existsSync(join(root, folder))))
    throw new Error('The tests run against the built package. Run `npm run build`.');
}
