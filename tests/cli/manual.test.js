// The shell examples of docs/cli.md run in order, in one folder.

import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { exec, temporaryFolders } from '../docs/exec.js';
import { BIN, ENV, shellIn } from './support.js';

const cwd = temporaryFolders()();
const manual = readFileSync(join(root, 'docs/cli.md'), 'utf8');

test("the manual's examples run", async () => {
  writeFileSync(join(cwd, 'pqveil'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`, {
    mode: 0o755,
  });
  const env = { ...ENV, PATH: cwd + delimiter + ENV.PATH };
  const script = [...manual.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join('');
  // Servers are started apart, each on a free port.
  const SERVER = /^pqveil serve (.*) &$/gm;
  const printed = await exec('bash', ['-eo', 'pipefail', '-c', script.replace(SERVER, '')], { cwd, env });
  expect(printed.match(/^valid$/gm)).toHaveLength(3);

  const servers = await Promise.all([...script.matchAll(SERVER)].map(([, line]) => shellIn(cwd).serve(line)));
  expect(await Promise.all(servers.map(({ stop }) => stop()))).toEqual([0, 0]);
});
