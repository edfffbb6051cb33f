import { createCredentialClient, createCredentialIssuer } from 'pqveil/credential/http';
import { followKeyFolder } from 'pqveil/node';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { afterAll, expect, test } from 'vitest';
import { ownHeaders, sendRaw, setUp, through } from './support.js';

const { shell, upstream, gateway: startGateway } = await setUp();
const CITY = 'Köln\u2028"東京"';
const FILES = {
  schema: { born: 'date', city: [CITY, 'Paris'], number: 'uint64' },
  adults: { where: { born: { ageAtLeast: 18, timeZone: 'Europe/Paris' } }, disclose: ['city', 'number'] },
  elders: { where: { born: { ageAtLeast: 100, timeZone: 'UTC' } } },
  members: { pseudonym: true },
  posts: { rateLimit: { limit: 2, per: 'month' } },
};
for (const [name, json] of Object.entries(FILES)) shell.write(name, JSON.stringify(json));
const { keys } = await shell.json('rotate keys --type credential --name id.example --schema schema');

// The issuer ties the folder's keys to its own store, which must not shut out the gateway's.
const records = await SqliteSpentTokens.open({ path: shell.path('issuer.db') });
afterAll(() => records.close());
const issuer = createCredentialIssuer({
  keys: await followKeyFolder({ folder: shell.path('keys'), type: 'credential', records }),
  records,
  authorize: () => ({ person: 'one', attributes: { born: '1990-05-17', city: CITY, number: 2n ** 63n } }),
});
const SITE = '--keys keys --origin https://site.example';
const gateway = await startGateway(
  `${SITE} --policy adults --guard /old=elders --guard /join=members --guard /posts=posts --max-body 100 --session 1m --session-requests 1`,
);
const client = createCredentialClient({
  fetch(input, init) {
    const request = new Request(input, init);
    return request.url.startsWith('https://id.example') ? issuer.handle(request) : through(gateway)(request);
  },
});
await client.obtain({ url: 'https://id.example', keyIds: [keys[0].keyId] });
const call = (path, init) => client.fetch(`https://site.example${path}`, init);

test('the upstream gets what was disclosed, as JSON in ASCII', async () => {
  const arrived = await (await call('/wine?red', { headers: { 'pqveil-pseudonym': 'forged' } })).json();
  expect(arrived).toMatchObject({ method: 'GET', url: '/wine?red', body: '' });
  const { 'pqveil-disclosed': disclosed, ...others } = ownHeaders(arrived);
  expect(others).toEqual({ 'pqveil-access': 'credential', 'pqveil-rule': '/' });
  expect(disclosed).toMatch(/^[ -~]+$/);
  expect(JSON.parse(disclosed)).toEqual({ city: CITY, number: '9223372036854775808' });
});

test('each path has its own policy', async () => {
  const hex = expect.stringMatching(/^[\da-f]{64}$/);
  const common = { 'pqveil-access': 'credential', 'pqveil-disclosed': '{}' };
  const posted = await (await call('/posts/1', { method: 'POST', body: 'Hello' })).json();
  expect([posted.body, ownHeaders(posted)]).toEqual([
    'Hello',
    { ...common, 'pqveil-rule': '/posts', 'pqveil-tag': hex },
  ]);
  expect(ownHeaders(await (await call('/join')).json())).toEqual({
    ...common,
    'pqveil-rule': '/join',
    'pqveil-pseudonym': hex,
  });
  await expect(call('/old')).rejects.toThrow('born');
  expect((await sendRaw(gateway, ['GET /OLD HTTP/1.1'])).status).toBe(400);
});

test("a showing's session admits one more request, under the same policy, and its cookie goes no further", async () => {
  const opening = await call('/join');
  const [pass] = opening.headers.get('set-cookie').split(';');
  const visit = (path) => fetch(gateway.url + path, { headers: { cookie: `theme=dark; ${pass}` } });
  expect((await visit('/wine')).status).toBe(401);
  const arrived = await (await visit('/join/settings')).json();
  expect(ownHeaders(arrived)).toEqual({ ...ownHeaders(await opening.json()), 'pqveil-access': 'session' });
  expect(arrived.headers.cookie).toBe('theme=dark');
  expect((await visit('/join')).status).toBe(401);
});

test.each([
  ['{"where":{"born":{"ageAtLeast":18}}}', 'timeZone'],
  ['{"where":{"born":{"atMost":"2000-01-01"},"born":{"atLeast":"1900-01-01"}}}', '"born" twice'],
  ['{"were":{}}', 'were'],
])('the policy %s is refused at the start', async (policy, cause) => {
  shell.write('wrong', policy);
  const { message } = await shell.json(
    `serve gateway --upstream ${upstream.url} --workers 1 --port 0 ${SITE} --policy wrong`,
  );
  expect(message).toMatch(/^wrong/);
  expect(message).toContain(cause);
});
