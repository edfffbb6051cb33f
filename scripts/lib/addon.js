// The native addon, as users build it.

import { cargoTarget } from './paths.js';
import { run } from './process.js';

/**
 * Makes ./pqveil-native. It needs the built package.
 * @param {NodeJS.ProcessEnv} env From set-up.
 */
export const buildAddon = (env) =>
  run(process.execPath, ['dist/cli/main.js', 'build-addon', '--force', '--target-dir', cargoTarget], { env });
