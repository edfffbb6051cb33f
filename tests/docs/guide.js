// Follows a guide as a reader does: every shell command in order, in a folder with only the packages that it installs.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { manifest, shellIn } from '../cli/support.js';
import { linkPackages, runExample } from './example.js';
import { findExamples } from './markdown.js';

/** Starting its parties is slow, so tests/cli/manual.test.js follows this guide with those that it starts anyway. */
export const PARTIES_GUIDE = 'docs/guides/hold-keys-for-users.md';

/**
 * @param {string} page
 * @param {string} folder
 * @param {(line: string) => Promise<unknown>} [launch] Starts a command that the guide leaves running.
 * @returns {Promise<string>} What the commands printed. The guide's program checks its own claims.
 */
export async function followGuide(page, folder, launch) {
  const text = readFileSync(join(root, page), 'utf8');
  const blocks = [...text.matchAll(/^```sh\n(.*?)\n```/gms)];
  const [install, ...commands] = blocks.flatMap(([, block]) => block.split('\n'));
  const [program, ...unrun] = findExamples(text);
  expect(unrun).toEqual([]);
  expect(commands.filter((command) => command.startsWith('node '))).toHaveLength(1);

  // tests/packaging runs the real install.
  const [npm, verb, tarball, ...packages] = install.split(' ');
  expect([npm, verb, tarball]).toEqual(['npm', 'install', `./pqveil-${manifest.version}.tgz`]);
  const names = packages.map((name) => name.replace(/@\d+$/, ''));
  linkPackages(folder, names);

  let printed = '';
  for (const command of commands) {
    const [, file] = /^node (\S+)$/.exec(command) ?? [];
    const [, server] = /^npx pqveil (.*) &$/.exec(command) ?? [];
    if (file) {
      expect(text).toContain(`in \`${file}\``);
      await runExample(program.code, folder, { NODE_EXTRA_CA_CERTS: undefined });
    } else if (server) {
      await launch(server);
    } else {
      const { status, stdout, stderr } = shellIn(folder).bash(command.replace(/^npx /, ''));
      expect(status, `${command}\n${stderr}`).toBe(0);
      printed += stdout;
    }
  }
  return printed;
}
