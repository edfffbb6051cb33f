// Finding programs, and putting cached ones within reach.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Windows spells it `Path`, and a copy of `process.env` is case-sensitive. */
const PATH = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} prefix A folder that has a `bin` folder.
 * @returns {NodeJS.ProcessEnv}
 */
export function withTools(env, prefix) {
  return { ...env, [PATH]: `${join(prefix, 'bin')}${delimiter}${env[PATH]}` };
}

/**
 * The full path of the first of these programs that is on the PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env[PATH] ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}
