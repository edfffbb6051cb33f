// Using the package as a new user does: from an empty folder.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { runExample } from '../docs/example.js';
import { findExamples } from '../docs/markdown.js';
import { exec } from '../support/exec.js';

/** `npm test` exports its own settings, the project's folder among them, which a user's shell would not have. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package_|lifecycle_|config_local_prefix)/.test(name),
  ),
);

export function npm(args, cwd, env = {}) {
  return exec('npm', args, { cwd, env: { ...shellEnv, ...env }, shell: process.platform === 'win32' });
}

export async function install(source, folder, env) {
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  await npm(['install', '--prefer-offline', '--no-audit', '--no-fund', source], folder, env);
}

export function runReadmeExample(folder) {
  const [first] = findExamples(readFileSync(join(root, 'README.md'), 'utf8'));
  return runExample(first.code, folder);
}
