// The command's servers, started on the key folder and the database that earlier ones left behind.
import { createClient } from 'pqveil/privacy-pass';
import { expect, test, vi } from 'vitest';
import { carry } from '../stores/support/tokens.js';
import { temporaryFolders } from '../support/exec.js';
import { readFixture } from '../support/fixtures.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const SITE = 'https://site.example/';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

function restore(version) {
  const shell = shellIn(newFolder());
  const { text, bytes } = readFixture('deployment', version);
  for (const [name, contents] of Object.entries(text)) shell.write(name, contents);
  shell.write('spent-tokens.sqlite', bytes.database);
  return { ...shell, bytes };
}

async function start({ serve }) {
  const [issuer, verifier] = await Promise.all([
    serve('issuer --keys . --open'),
    serve('verifier --keys . --issuer-name issuer.example --origin-name site.example --workers 1'),
  ]);

  async function redeem(token) {
    const response = await fetch(verifier.url, {
      method: 'POST',
      ...carry({ message: token, token: Buffer.alloc(0) }),
    });
    return response.status === 401 ? (await response.json()).code : response.status;
  }

  /** A new client's token, which is not spent. */
  async function getToken(batchSize, keyIds) {
    let token;
    await createClient({
      issuers: [{ url: issuer.url, name: 'issuer.example', keyIds, trustDirectory: !keyIds }],
      batchSize,
      async fetch(input, init) {
        if (input.url !== SITE) return fetch(input, init);
        if (input.method === 'GET') return fetch(verifier.url);
        token = Buffer.from(await input.arrayBuffer());
        return new Response();
      },
    })(SITE);
    return token;
  }

  const directory = async () =>
    (await fetch(`${issuer.url}/.well-known/private-token-issuer-directory`)).text();
  const challengeHeader = async () => (await fetch(verifier.url)).headers.get('www-authenticate');
  return { issuer, verifier, redeem, getToken, directory, challengeHeader };
}

const keyIdOf = (token) => token.subarray(66, 98).toString('hex');

test.each(['v1', 'v2'])(
  'servers on the files of %s say the same, and remember what was spent',
  async (version) => {
    const shell = restore(version);
    const { bytes } = shell;
    const { redeem, directory, challengeHeader } = await start(shell);
    // The stored directories are from before keys' ends were listed.
    const listed = await directory();
    expect(listed).toMatch(/,"not-after":\d+}]}$/);
    expect(listed.replace(/,"not-after":\d+/g, '')).toBe(Buffer.from(bytes.directory).toString());
    expect(await challengeHeader()).toBe(Buffer.from(bytes.challengeHeader).toString());
    expect(await redeem(bytes.spent)).toBe('already-spent');
    expect([await redeem(bytes.unspent), await redeem(bytes.unspent)]).toEqual([204, 'already-spent']);
  },
);

test('keys of both formats are served side by side through a rotation', async () => {
  const shell = restore('v1');
  const { json, bytes } = shell;
  const { issuer, verifier, redeem, getToken, directory, challengeHeader } = await start(shell);
  const logs = () => [issuer, verifier].map(({ log }) => log.map((line) => JSON.parse(line).advice));
  const { keys, advice } = await json('inspect .');
  const [old] = keys;
  expect(advice).toMatch(new RegExp(`^Key ${old.keyId} is of format 1.* "pqveil rotate FOLDER"`));
  await eventually(() => expect(logs()).toEqual([[advice], [advice]]));

  const rotated = await json('rotate . --start-in 0');
  expect(rotated.keys).toMatchObject([
    { scheme: old.scheme, format: 2, tracing: false, status: 'active' },
    { keyId: old.keyId, format: 1, status: 'active' },
  ]);
  expect(rotated.advice).toContain(`has been rotated, and ends at ${rotated.keys[1].notAfter}`);
  await eventually(() => expect(logs()).toEqual(Array(2).fill([advice, rotated.advice])));
  expect(JSON.parse(await directory())['token-keys']).toHaveLength(2);
  expect(await challengeHeader()).not.toBe(Buffer.from(bytes.challengeHeader).toString());

  expect([await redeem(bytes.spent), await redeem(bytes.unspent)]).toEqual(['already-spent', 204]);
  for (const batchSize of [1, 3]) {
    const tokens = [await getToken(batchSize), await getToken(batchSize, [old.keyId])];
    expect(tokens.map(keyIdOf)).toEqual(rotated.keys.map(({ keyId }) => keyId));
    for (const token of tokens)
      expect([await redeem(token), await redeem(token)]).toEqual([204, 'already-spent']);
  }

  expect((await json('rotate . --start-in 0 --overlap 0')).advice).toBeUndefined();
  await eventually(async () => expect(await redeem(bytes.spent)).toBe('wrong-key'));
});

test('inspect says how to replace a key file of format 1', async () => {
  const { json, run } = restore('v1');
  const [{ keyId }] = (await json('inspect .')).keys;
  const { advice, ...rest } = await json(`inspect ${keyId}.key`);
  expect(rest).toMatchObject({ keyId, format: 1, tracing: true });
  expect(advice).toMatch(/format 1.* Rotate it .*pqveil keygen issuer --scheme mayo1-fast/);
  expect((await run(`inspect ${keyId}.key`)).stdout).toContain(`\n\n${advice}\n`);
});

test('files of format 2 are described without advice, and a stored request gets its stored response', async () => {
  const shell = restore('v2');
  const { json, bytes } = shell;
  const kinds = {
    issuer: { type: 'issuer', scheme: 'mayo1-fast', tracing: false },
    tracing: { type: 'issuer', scheme: 'mayo1-fast', tracing: true },
    signing: { type: 'signing', scheme: 'am2' },
  };
  for (const [name, kind] of Object.entries(kinds)) {
    const half = await json(`inspect ${name}.pub`);
    expect(half).toEqual({ ...kind, status: 0, secret: false, format: 2, keyId: expect.any(String) });
    expect(await json(`inspect ${name}.key`)).toEqual({ ...half, secret: true });
  }
  const { keys, advice } = await json('inspect .');
  expect([keys.map(({ tracing }) => tracing), advice]).toEqual([[false, true], undefined]);

  const { issuer, verifier, redeem, getToken } = await start(shell);
  const headers = { 'content-type': 'application/private-token-request' };
  const response = await fetch(`${issuer.url}/token-request`, {
    method: 'POST',
    headers,
    body: bytes.request,
  });
  expect(new Uint8Array(await response.arrayBuffer())).toEqual(bytes.response);
  expect(await redeem(await getToken(1, [keys[1].keyId]))).toBe(204);
  expect([issuer.log, verifier.log]).toEqual([[], []]);
});
