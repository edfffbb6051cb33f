import assert from 'node:assert/strict';
import { IssuerKey } from 'pqveil/blind';
import { createClient, createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { memoryRecords } from '../credential/http/support/deployment.js';
import { describeRecords, recordExchanges } from '../support/exchanges.js';

export const title = 'Privacy Pass';
export const pages = ['formats/privacy-pass.md'];
export const fixtures = ['privacy-pass'];
export const about = `A client visits a site twice. In \`privacy-pass-header.json\` it gets single tokens and sends them in headers. In
\`privacy-pass-batch.json\` it gets a batch, and sends tokens in bodies. In \`privacy-pass-session.json\` its token opens a
session, whose \`records\` are named by their space and then their key. The fixture is a token under a key of format 1.`;

async function visitTwice(clientOptions, session) {
  const [key, records] = [await IssuerKey.generate(), memoryRecords()];
  const { publicKey } = key;
  const period = { notBefore: new Date('2030-01-01'), notAfter: new Date('2030-02-01') };
  const issuer = createIssuer({ keys: [{ key, ...period }], authorize: () => true });
  const site = createOrigin({
    issuerName: 'issuer.example',
    originNames: ['site.example'],
    keys: [{ publicKey, ...period }],
    spentTokens: { ...records, claim: () => true },
    session,
  }).protect(() => new Response('Welcome'));
  const { fetch, exchanges, bytes } = recordExchanges((request) =>
    request.url.startsWith('https://issuer.example') ? issuer(request) : site(request),
  );
  const issuers = [{ url: 'https://issuer.example', keyIds: [publicKey.keyId] }];
  const client = createClient({ issuers, fetch, ...clientOptions });
  for (const _ of ['first', 'second'])
    assert.equal(await (await client('https://site.example/news')).text(), 'Welcome');
  if (session) assert.match(exchanges.at(-1).requestHeaders.authorization, /^PrivateToken session=/);
  const text = { secretKey: key.toText(), exchanges, ...(session && { records: describeRecords(records) }) };
  return { text, bytes };
}

export const made = {
  'privacy-pass-header': () => visitTwice({ batchSize: 1, transport: 'header' }),
  'privacy-pass-batch': () => visitTwice({ batchSize: 2 }),
  'privacy-pass-session': () => visitTwice({ batchSize: 1, sessions: true }, {}),
};
