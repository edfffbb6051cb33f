// The folders that `pqveil party local` wrote under version 1. Their keys are for tests alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { requestFromServers } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { readServers } from '../../dist/cli/party/servers-file.js';
import { temporaryFolders } from '../support/exec.js';
import { readFixture } from '../support/fixtures.js';
import { requireNode24 } from '../support/programs.js';
import { freePorts, shellIn } from './support.js';

const { launch, path } = shellIn(temporaryFolders()(), requireNode24());

test('stored parties start, trust each other, and name their key to the stored client', async () => {
  const { text, bytes } = readFixture('parties');
  const shift = (await freePorts()) - text.port;
  const moved = Object.entries(text.files).map(([name, contents]) => [
    name,
    contents.replace(/(?<=127\.0\.0\.1:)\d+/g, (port) => Number(port) + shift),
  ]);
  for (const [name, contents] of [...moved, ...Object.entries(bytes)]) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents, { mode: 0o600 });
  }

  await Promise.all([0, 1, 2].map((index) => launch(`party serve party-${index} --timeout 120`)));
  // Parties that have a key answer a set-up with that key's id.
  const servers = await readServers(path('servers.json'));
  const key = await requestFromServers({ servers, request: { operation: 'setup' } });
  expect(key).toEqual({ keyId: text.keyId, epoch: 1 });
});
