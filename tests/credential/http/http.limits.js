// The servers of credentials and balances, and their client. Every request stays in this process.
import { outcomeOf, streamed } from '../../limits/http.js';
import { KiB, MiB, text, zeros } from '../../limits/sizes.js';
import {
  balanceKey,
  connect,
  guardOf,
  ISSUER,
  issuerKey,
  issuerOf,
  loginOf,
  memoryRecords,
  SELLER,
  SITE,
  shopOf,
  withBody,
  withJson,
  withProof,
  withRequest,
} from './support/deployment.js';

async function deploy(options) {
  const [key, records] = [await issuerKey(), memoryRecords()];
  const { handle } = issuerOf(key, records);
  const site = guardOf(key, records, options).protect(() => new Response());
  const network = connect((request) => (request.url.startsWith(ISSUER) ? handle : site)(request));
  await network.client.obtain(loginOf('alice'));
  return network;
}

const obtain = (client) => client.obtain(loginOf('alice'));
const visit = (client) => outcomeOf(client.fetch(SITE));

/** `act`, with the first exchange that `matches` grown to the size by `grow`. */
const grown = (name, sizes, act, matches, grow) => ({
  name,
  ...sizes,
  async prepare(size) {
    const network = await deploy();
    return () => {
      network.once(matches, (sent, deliver) => grow(size, sent, deliver));
      return act(network.client);
    };
  },
});

const growFrame = (size, sent, deliver) =>
  deliver(
    withBody(
      sent,
      withJson(sent.body, (json) => json.padEnd(json.length + size - sent.body.length)),
    ),
  );

async function growReply(size, _, deliver) {
  const response = await deliver();
  return new Response(streamed(Buffer.from((await response.text()).padEnd(size))), response);
}

const MESSAGE = { usual: 16 * KiB, limit: 512 * KiB };

export const inputs = [
  grown('a request for a credential over HTTP', MESSAGE, obtain, withRequest, growFrame),
  grown("a credential issuer's directory", MESSAGE, obtain, () => true, growReply),
  grown("a credential issuer's reply", MESSAGE, obtain, withRequest, growReply),
  grown("a guard's challenge", MESSAGE, visit, () => true, growReply),
  grown('a showing over HTTP', { usual: 16 * KiB, limit: 256 * KiB }, visit, withProof, growFrame),
  {
    name: "a guarded request's body",
    usual: 10 * KiB,
    limit: MiB,
    async prepare(size) {
      const { client } = await deploy();
      return () => outcomeOf(client.fetch(SITE, { method: 'POST', body: zeros(size) }));
    },
  },
  {
    name: "an order's name",
    usual: 40,
    limit: 1024,
    beyond: 'invalid-argument',
    async prepare(size) {
      const { client } = connect(shopOf(await balanceKey(), memoryRecords()).handle);
      return () => client.buy(SELLER, { order: text(size, 'a', 'paid') });
    },
  },
];
