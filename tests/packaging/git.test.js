// An install from a git URL, where `prepare` has to build everything.

import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { cargoTarget, root } from '../../scripts/lib/paths.js';
import { exec, temporaryFolders } from '../docs/exec.js';
import { install, runReadmeExample } from './consumer.js';

const newFolder = temporaryFolders();

/**
 * A repository of the working tree as it is now. Installing from HEAD would miss uncommitted changes, and would
 * leave HEAD's code in the shared target folder, where cargo would take it for the working tree's.
 */
async function snapshot() {
  const folder = newFolder();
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
  return folder;
}

test("the README's first example runs after an install from a git URL", { timeout: 900_000 }, async () => {
  const project = newFolder();
  // Sharing the target folder spares a second compilation of the dependencies.
  await install(`git+${pathToFileURL(await snapshot())}`, project, { CARGO_TARGET_DIR: cargoTarget });
  await runReadmeExample(project);
});
