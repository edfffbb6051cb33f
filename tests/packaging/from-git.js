// The README's commands for installing, and a repository to give them.

import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/paths.js';
import { exec } from '../support/exec.js';

/**
 * Makes `folder` a repository of the working tree, and gives its URL. Installing from HEAD would miss uncommitted
 * changes, and would leave HEAD's code in the shared target folder, where cargo would take it for the working tree's.
 */
export async function snapshot(folder) {
  const listing = await exec('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: root,
  });
  for (const file of listing.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) =>
    exec('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: folder });
  await git('init');
  await git('add', '--all');
  await git('commit', '--message', 'Snapshot');
  return pathToFileURL(folder).href;
}

/** The lines of the shell block under the README's Install, each as a program and its arguments. */
export function readmeCommands(url) {
  const [, block] = readFileSync(join(root, 'README.md'), 'utf8').match(/^## Install$.*?```sh\n(.*?)```/ms);
  const [pack, npm, pnpm, global] = block
    .trim()
    .split(/\n+/)
    .map((line) => line.replace(/ +#.*/, '').replace('<URL of this repository>', url).split(' '));
  return { pack, npm, pnpm, global };
}
