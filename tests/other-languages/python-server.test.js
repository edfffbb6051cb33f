// The site of examples/python, with the package's own client and holder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IssuerKey } from 'pqveil/blind';
import { IssuerKey as CardKey } from 'pqveil/credential';
import { createClient, createIssuer } from 'pqveil/privacy-pass';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { NAME, obtain } from '../credential/support/card.js';
import { temporaryFolders } from '../support/exec.js';
import { IN_EXAMPLE, python } from './support/python.js';

const folder = temporaryFolders()();
const key = await IssuerKey.generate();
const cardKey = await CardKey.generate({ name: NAME, schema: { expires: 'date', plan: ['basic', 'plus'] } });

function saved(name, { publicKey }) {
  writeFileSync(join(folder, name), `${publicKey.toText()}\n`);
  return join(folder, name);
}

const flags = {
  wasm: join(root, 'wasm'),
  issuer: 'issuer.example',
  'token-key': saved('issuer.pub', key),
  'credential-key': saved('cards.pub', cardKey),
  spent: join(folder, 'spent.db'),
  port: 0,
};
const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
const server = spawn(python, ['server.py', ...args], { ...IN_EXAMPLE, stdio: ['ignore', 'pipe', 'inherit'] });
afterAll(() => server.kill());
const [greeting] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
const [site] = String(greeting).match(/http:\S+/) ?? expect.unreachable('The server did not start.');

test.each([undefined, 'header'])(
  "the package's client spends a token once, by transport %s",
  async (transport) => {
    const issuer = createIssuer({ keys: [{ key }], authorize: () => true });
    let copy;
    const client = createClient({
      issuers: [{ url: 'https://issuer.example', keyIds: [key.publicKey.keyId] }],
      batchSize: 1,
      transport,
      fetch(...given) {
        const request = new Request(...given);
        if (!request.url.startsWith(site)) return issuer(request);
        copy = request.clone();
        return fetch(request);
      },
    });
    const response = await client(`${site}/news`);
    expect(await response.json()).toEqual({ news: 'All is well.' });
    expect(response.headers.get('cache-control')).toMatch(/^private, pqveil-spent=[\da-f]{16}$/);
    const again = await fetch(copy);
    expect([again.status, (await again.json()).code]).toEqual([401, 'already-spent']);
  },
);

const post = (body) => fetch(`${site}/members`, { method: 'POST', body });

async function answer(credential, changes) {
  const { policy, context } = { ...(await (await fetch(`${site}/members`)).json()), ...changes };
  const { token, disclosed } = credential.show({ policy, context });
  return JSON.stringify({ policy, context, disclosed, token: Buffer.from(token).toString('base64') });
}

test('a showing is good once, and only for a context of the site', async () => {
  const credential = await obtain(cardKey, { expires: '9999-12-31', plan: 'plus' });
  const body = await answer(credential);
  expect(await (await post(body)).json()).toEqual({ plan: 'plus' });
  expect((await post(body)).status).toBe(403);
  expect((await post(await answer(credential, { context: `${site} mine` }))).status).toBe(403);
});

test('an expired credential cannot bring its own policy', async () => {
  const credential = await obtain(cardKey, { expires: '2001-01-01', plan: 'plus' });
  expect((await post(await answer(credential, { policy: { disclose: ['plan'] } }))).status).toBe(403);
});

test.each(['', '[]', '{"context":[],"token":"","disclosed":{}}'])('the body %j gets 400', async (body) => {
  expect((await post(body)).status).toBe(400);
});
