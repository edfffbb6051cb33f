import { IssuerKey } from 'pqveil/blind';
import { createClient, createIssuer, createOrigin, privacyPassKey } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';

test.each(['mayo3-fast', 'shake-mayo1-fast', 'rain-mayo1-fast'])(
  'a %s token travels in a body, and is spent once',
  async (scheme) => {
    const key = await IssuerKey.generate({ scheme });
    const spent = new Set();
    const origin = createOrigin({
      issuerName: 'issuer.example',
      originNames: ['site.example'],
      keys: [{ publicKey: key.publicKey }],
      spentTokens: { claim: ({ nonce }) => spent.size < spent.add(String(nonce)).size },
    });
    const hosts = {
      'issuer.example': createIssuer({ keys: [{ key }], authorize: () => true }),
      'site.example': origin.protect(async (request) => new Response(await request.text())),
    };
    let last;
    const client = createClient({
      issuers: [{ url: 'https://issuer.example', trustDirectory: true }],
      batchSize: 1,
      fetch(input, init) {
        last = new Request(input, init);
        return hosts[new URL(last.url).host](last.clone());
      },
    });

    const response = await client('https://site.example/', { method: 'POST', body: 'content' });
    expect([response.status, await response.text()]).toEqual([200, 'content']);
    expect(last.headers.get('authorization').length).toBeLessThan(200);
    expect((await last.clone().arrayBuffer()).byteLength).toBeGreaterThan(
      privacyPassKey(key.publicKey).sizes.token,
    );

    const replay = await origin.redeem(last);
    expect(replay.response.status).toBe(401);
    expect(await replay.response.text()).toMatch(/spent/);
  },
);
