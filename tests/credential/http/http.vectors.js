import assert from 'node:assert/strict';
import { createCredentialClient } from 'pqveil/credential/http';
import { describeRecords, recordExchanges } from '../../support/exchanges.js';
import * as servers from './support/deployment.js';

export const title = 'Credentials over HTTP';
export const pages = ['formats/credential-http.md'];
export const fixtures = ['credential-http'];
export const about = `A holder gets a credential, shows it under a rate limit, buys a balance and pays from it. \`records\` is what the servers
then hold. There and in the fixture, a record's name is its space and then its key.`;

export const made = {
  async 'credential-http'() {
    const { ISSUER, SITE, SHOP, SELLER } = servers;
    const [key, shopKey, records] = [
      await servers.issuerKey(),
      await servers.balanceKey(),
      servers.memoryRecords(),
    ];
    const policy = { disclose: ['number'], rateLimit: { limit: 5, per: 'day' } };
    const shop = servers.shopOf(shopKey, records);
    const welcome = () => new Response('Welcome');
    const handlers = {
      [ISSUER]: servers.issuerOf(key, records).handle,
      [SITE]: servers.guardOf(key, records, { policy }).protect(welcome),
      [SHOP]: shop.handle,
      [`${SHOP}/article`]: shop.charge({ price: 3 }, welcome),
    };
    const route = (request) => (handlers[request.url] ?? handlers[new URL(request.url).origin])(request);
    const { fetch, exchanges, bytes } = recordExchanges(route);
    const client = createCredentialClient({ fetch });

    await client.obtain(servers.loginOf('alice'));
    assert.equal(await (await client.fetch(SITE)).text(), 'Welcome');
    await client.buy(SELLER, { order: 'paid 1' });
    assert.equal(await (await client.fetch(`${SHOP}/article`)).text(), 'Welcome');
    const keys = { issuerKey: key.toText(), balanceKey: shopKey.toText() };
    return { text: { ...keys, exchanges, records: describeRecords(records) }, bytes };
  },
};
