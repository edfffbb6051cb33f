import { copyFileSync, cpSync, existsSync } from 'node:fs';
import { createClient } from 'pqveil/privacy-pass';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '../stores/support/postgres.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const SECRET = 'a-secret-for-tests-alone';
const SITE = 'https://site.example/page';
const VERIFIER =
  'verifier --keys public.json --issuer-name issuer.example --origin-name site.example --workers 1';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

async function keyedShell() {
  const shell = shellIn(newFolder());
  const rotate = async (flags) => {
    await shell.json(`rotate keys ${flags}`);
    copyFileSync(shell.path('keys/schedule.json'), shell.path('public.json'));
  };
  await rotate('--scheme uov-fast');
  return { ...shell, rotate };
}

/** The headers with which a client answers the verifier's challenge. The token is not spent. */
async function getToken(issuer, verifier, secret = SECRET) {
  let authorization;
  const client = createClient({
    issuers: [
      {
        url: issuer.url,
        name: 'issuer.example',
        trustDirectory: true,
        headers: { authorization: `Bearer ${secret}` },
      },
    ],
    batchSize: 1,
    fetch(input, init) {
      if (input.url !== SITE) return fetch(input, init);
      authorization = input.headers.get('authorization');
      return authorization ? Promise.resolve(new Response()) : fetch(verifier.url);
    },
  });
  await client(SITE);
  return { authorization };
}

async function redeem(verifier, headers) {
  const response = await fetch(`${verifier.url}/any/path`, { headers });
  return response.status === 401 ? (await response.json()).code : response.status;
}

const DIRECTORY = '/.well-known/private-token-issuer-directory';
const directoryOf = async ({ url }) => (await (await fetch(url + DIRECTORY)).json())['token-keys'];

test('a token is spent once, across a restart, and both servers follow a rotation', async () => {
  const { serve, rotate, write } = await keyedShell();
  write('bearer', `\ufeff${SECRET}\r\n`);
  const issuer = await serve(
    'issuer --keys keys --bearer-file bearer --admin-port 0 --cors-origin https://app.example --cors-credentials',
  );
  let verifier = await serve(`${VERIFIER} --admin-port 0`);
  for (const { adminUrl } of [issuer, verifier])
    expect(await (await fetch(`${adminUrl}/readyz`)).json()).toEqual({ ready: true, failing: [] });
  expect((await fetch(`${verifier.url}/healthz`)).status).toBe(401);
  const { headers: allowed } = await fetch(`${issuer.url}/token-request`, {
    headers: { origin: 'https://app.example' },
  });
  expect(allowed.get('access-control-allow-credentials')).toBe('true');
  for (const { url } of [issuer, verifier]) expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect([issuer.engine, verifier.engine]).toEqual([undefined, 'webassembly']);
  await expect(getToken(issuer, verifier, 'wrong')).rejects.toMatchObject({ code: 'forbidden' });
  const token = await getToken(issuer, verifier);
  expect(await redeem(verifier, token)).toBe(204);
  expect(await verifier.stop()).toBe(0);
  verifier = await serve(VERIFIER);
  expect(await redeem(verifier, token)).toBe('already-spent');

  const before = await directoryOf(issuer);
  await rotate('--start-in 0 --overlap 0');
  await eventually(async () => expect(await redeem(verifier, token)).toBe('wrong-key'));
  await eventually(async () => expect(await directoryOf(issuer)).not.toEqual(before));
  const next = await getToken(issuer, verifier);
  write('public.json', '{ "format": ');
  await eventually(() => expect(verifier.log.join()).toContain('Keeping the keys'));
  expect(await redeem(verifier, next)).toBe(204);
});

test('servers refuse requests while their schedule stays unreadable, and spend no token', async () => {
  const { serve, read, write } = await keyedShell();
  const [issuer, verifier] = await Promise.all([serve('issuer --keys keys --open'), serve(VERIFIER)]);
  const token = await getToken(issuer, verifier);
  const [schedule, names] = [read('public.json'), ['public.json', 'keys/schedule.json']];
  for (const name of names) write(name, schedule.replace('"version": 1', '"version": 2'));
  for (const { log } of [issuer, verifier])
    await eventually(() => expect(log.join()).toContain('Refusing every request'));
  expect(await redeem(verifier, token)).toBe(503);
  expect((await fetch(issuer.url + DIRECTORY)).status).toBe(503);
  for (const name of names) write(name, schedule);
  await eventually(async () => expect(await redeem(verifier, token)).toBe(204));
  await eventually(async () => expect(await directoryOf(issuer)).toHaveLength(1));
});

test.each([
  ['--start-in 0 --overlap 0', 503, 1],
  ['--start-in 1h', 200, 2],
])('after rotate %s, an issuer without the new secret answers %i', async (flags, status, count) => {
  const { serve, json, path, read, write } = await keyedShell();
  cpSync(path('keys'), path('copy'), { recursive: true });
  const issuer = await serve('issuer --keys copy --open');
  const [{ keyId }] = (await json(`rotate keys ${flags}`)).keys;
  write('copy/schedule.json', read('keys/schedule.json'));
  await eventually(() => expect(issuer.log.join()).toContain(`${keyId}.key`));
  expect((await fetch(issuer.url + DIRECTORY)).status).toBe(status);
  write(`copy/${keyId}.key`, read(`keys/${keyId}.key`));
  await eventually(async () => expect(await directoryOf(issuer)).toHaveLength(count));
});

test('verifiers share PostgreSQL, whether a flag or the environment names it', async () => {
  const [{ serve, path }, postgres] = await Promise.all([keyedShell(), startPostgres()]);
  onTestFinished(postgres.remove);
  const url = await postgres.newDatabase();
  const [issuer, first, second] = await Promise.all([
    serve('issuer --keys keys --open'),
    serve(`${VERIFIER} --postgres ${url}`),
    serve(VERIFIER, { PQVEIL_POSTGRES_URL: url }),
  ]);
  const token = await getToken(issuer, first);
  expect([await redeem(first, token), await redeem(second, token)]).toEqual([204, 'already-spent']);
  expect(await first.stop()).toBe(0);
  expect(existsSync(path('verifier/spent-tokens.sqlite'))).toBe(false);
});

test('a hook decides, and SIGTERM lets its request finish', async () => {
  const { serve, write, path } = await keyedShell();
  write(
    'hook.mjs',
    `import { once } from 'node:events';
    import { writeFileSync } from 'node:fs';
    setInterval(() => {}, 1000);
    export default async ({ request }) => {
      if (request.headers.get('authorization') !== 'Bearer ${SECRET}') return false;
      const stopping = once(process, 'SIGTERM');
      writeFileSync('asked', '');
      await stopping;
      return true;
    };`,
  );
  const [issuer, verifier] = await Promise.all([
    serve('issuer --keys keys --hook hook.mjs'),
    serve(VERIFIER),
  ]);
  await expect(getToken(issuer, verifier, 'wrong')).rejects.toMatchObject({ code: 'forbidden' });
  const token = getToken(issuer, verifier);
  await eventually(() => expect(existsSync(path('asked'))).toBe(true));
  expect(await issuer.stop()).toBe(0);
  expect(await redeem(verifier, await token)).toBe(204);
});

test('a taken port and empty variables stop a server from starting', async () => {
  const { serve, json } = await keyedShell();
  const { port } = new URL((await serve('issuer --keys keys', { PQVEIL_BEARER_SECRET: SECRET })).url);
  expect(await json(`serve issuer --keys keys --open --port ${port}`)).toMatchObject({
    status: 3,
    code: 'listen-failed',
  });
  const env = { PQVEIL_BEARER_SECRET: '', PQVEIL_POSTGRES_URL: '' };
  expect((await json('serve issuer --keys keys --port 0', { env })).message).toContain('16 or more');
  expect((await json(`serve ${VERIFIER} --port 0`, { env })).message).toContain('is empty');
});
