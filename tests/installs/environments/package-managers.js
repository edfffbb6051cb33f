// The README's commands, word for word, from a git URL to a working package.

import assert from 'node:assert/strict';
import { mkdirSync, rmSync } from 'node:fs';
import { readmeCommands, snapshot } from '../../packaging/from-git.js';
import { expectRoundTrip } from '../support/expected.js';

async function commandsFor(project) {
  mkdirSync(project.path('repository'));
  return readmeCommands(await snapshot(project.path('repository')));
}

/** Installs, and then again from the lockfile alone, as a colleague or CI would. */
async function checkInstall(project, check, install, reinstall) {
  for (const command of [install, reinstall]) {
    await check(command.join(' '), async () => {
      rmSync(project.path('node_modules'), { recursive: true, force: true });
      await project.run(...command);
      expectRoundTrip(await project.result('node', 'print.js'));
    });
  }
}

async function expectVersion(project, program, major) {
  assert.match((await project.run(program, '--version')).stdout, new RegExp(`^${major}\\.`));
}

export const npm = (major, node) => ({
  node,
  packageManager: `npm@${major}`,
  async run(project, check) {
    await expectVersion(project, 'npm', major);
    const commands = await commandsFor(project);
    await check('npm pack, from git', () => project.run(...commands.pack));
    await checkInstall(project, check, commands.npm, ['npm', 'ci']);
    await check(commands.global.join(' '), async () => {
      await project.run(...commands.global);
      const pqveil = (line) => project.run(project.path('global/bin/pqveil'), ...line.split(' '));
      await pqveil('keygen signing --out alice');
      await pqveil('sign print.js --key alice.key');
      assert.equal((await pqveil('verify print.js --key alice.pub')).stdout, 'valid\n');
    });
  },
});

export const pnpm = (major) => ({
  packageManager: `pnpm@${major}`,
  async run(project, check) {
    await expectVersion(project, 'pnpm', major);
    const commands = await commandsFor(project);
    await check('npm pack, from git', () => project.run(...commands.pack));
    await checkInstall(project, check, commands.pnpm, ['pnpm', 'install', '--frozen-lockfile']);
  },
});
