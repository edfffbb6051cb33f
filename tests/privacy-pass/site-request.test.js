// What a site sees of a caller's request, and the options of fetch that the exchange must survive.
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { deploy, echo, ISSUER, SITE, uov } from './support/deployment.js';
import { listen, mount, partiesAt } from './support/servers.js';

const ANONYMOUS = { credentials: 'omit', cache: 'no-store', referrer: '' };
const ASKED = { credentials: 'include', cache: 'no-cache', referrer: `${SITE}/from` };

describe.each(['header', 'body'])('with a token in the %s', (transport) => {
  test.each([
    ['a URL', [SITE], ANONYMOUS],
    ['a Request', [new Request(SITE)], ANONYMOUS],
    ['a Request as options', [SITE, new Request(SITE)], ANONYMOUS],
    ['options that ask', [SITE, ASKED], ASKED],
    ['a Request that a browser filled in', [new Request(SITE, ASKED)], ANONYMOUS],
    ['such a Request as options', [SITE, new Request(SITE, ASKED)], ANONYMOUS],
    ['a Request, and options that ask', [new Request(SITE), ASKED], ASKED],
    [
      "fetch's defaults, spelled out",
      [SITE, { credentials: 'same-origin', cache: 'default' }],
      { credentials: 'same-origin', cache: 'default' },
    ],
    [
      'a referrer policy',
      [SITE, { referrerPolicy: 'origin' }],
      { referrer: 'about:client', referrerPolicy: 'origin' },
    ],
  ])('every request for %s says only what the caller asked', async (_, args, expected) => {
    const { client, sent } = deploy([{ key: uov }]);
    expect((await client({ transport })(...args)).status).toBe(200);
    expect(sent.filter(({ url }) => url.startsWith(SITE))).toMatchObject([expected, expected]);
  });

  test('a token is not sent in the mode that drops its header', async () => {
    const { client, sent } = deploy([{ key: uov }]);
    await client({ transport })(new Request(SITE, { mode: 'no-cors' }));
    expect(sent.filter(({ url }) => url.startsWith(SITE)).map(({ mode }) => mode)).toEqual([
      'no-cors',
      'cors',
    ]);
  });

  async function site(handler = echo) {
    const { server, host, url } = await listen();
    const parties = partiesAt(host, uov);
    mount(server, parties, handler);
    return (init) => parties.client({ transport })(url, init);
  }

  test('keepalive and a streamed body arrive', async () => {
    const visit = await site();
    const stream = ReadableStream.from([new TextEncoder().encode('content')]);
    for (const init of [
      { body: 'content', keepalive: true },
      { body: stream, duplex: 'half' },
    ])
      expect(await (await visit({ method: 'POST', ...init })).json()).toMatchObject({ body: 'content' });
  });

  test('integrity is that of the paid response, by its strongest hash', async () => {
    const visit = await site(() => new Response('A page'));
    const hash = (name, text) => `${name}-${createHash(name).update(text).digest('base64')}`;
    for (const integrity of [
      hash('sha256', 'A page'),
      `${hash('sha256', 'Another')} ${hash('sha384', 'Another')}\t${hash('sha384', 'A page')}?option`,
      'md5-unknown',
    ])
      expect(await (await visit({ integrity })).text()).toBe('A page');
    for (const integrity of [
      hash('sha512', 'Another'),
      `${hash('sha256', 'A page')} ${hash('sha512', 'Another')}`,
    ])
      await expect(visit({ integrity })).rejects.toThrow(/status 200, does not match/);
  });
});

test('a request stays anonymous where a redirect led', async () => {
  const { client, servers, sent } = deploy([{ key: uov }]);
  const { site } = servers;
  const moved = { redirected: { value: true }, url: { value: `${SITE}/new` } };
  servers.site = async (request) =>
    Object.defineProperties(await site(request), request.url.endsWith('/old') ? moved : {});
  expect((await client()(`${SITE}/old`)).status).toBe(200);
  expect(sent.at(-1)).toMatchObject({ url: `${SITE}/new`, ...ANONYMOUS });
});

test("an issuer's credentials go with token requests alone", async () => {
  const { client, sent } = deploy([{ key: uov }]);
  await client({}, { credentials: 'include' })(SITE);
  expect(sent.filter(({ credentials }) => credentials !== 'omit')).toMatchObject([
    { url: `${ISSUER}/token-request`, credentials: 'include' },
  ]);
});

test('an abort ends the wait for a body', async () => {
  const signal = AbortSignal.timeout(10);
  const init = { method: 'POST', body: new ReadableStream(), duplex: 'half', signal };
  await expect(deploy([{ key: uov }]).client()(SITE, init)).rejects.toMatchObject({ name: 'TimeoutError' });
});
