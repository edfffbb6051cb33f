// A folder that `pqveil rotate` wrote under version 1. Its keys are for tests alone.
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { readFixture } from '../support/fixtures.js';
import { shellIn } from './support.js';

const { json, serve, write } = shellIn(temporaryFolders()());

test('a stored key folder is described, served and rotated', async () => {
  const { described, ...files } = readFixture('key-schedule').text;
  for (const [name, text] of Object.entries(files)) write(name, text);
  const [active, expired] = JSON.parse(described).keys.map((key) => ({ ...key, format: 1, tracing: true }));
  expect((await json('inspect .')).keys).toEqual([active, expired]);

  const { url } = await serve('issuer --keys . --open');
  const directory = await (await fetch(`${url}/.well-known/private-token-issuer-directory`)).json();
  expect(directory['token-keys']).toMatchObject([{ 'not-before': Date.parse(active.notBefore) / 1000 }]);
  expect((await json('rotate .')).keys.slice(1)).toEqual([
    { ...active, notAfter: expect.any(String) },
    expired,
  ]);
});
