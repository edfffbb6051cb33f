// What the servers and the holder each read from the other. Every request stays in this process.
import assert from 'node:assert/strict';
import { headerMutator, mutateBytes, mutateJson, textMutator } from '../../fuzz/mutations.js';
import { answered, isSame } from '../../fuzz/oracles.js';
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
  SHOP,
  SITE,
  shopOf,
  withBody,
  withJson,
  withProof,
  withRequest,
} from './support/deployment.js';

const POLICY = {
  disclose: ['number'],
  where: { country: { oneOf: ['FR'] } },
  rateLimit: { limit: 65_536, per: 'month' },
};
/** So that no sample is a replay. */
const FORGETFUL = { lookUp: async () => undefined, record: async ({ value }) => ({ isNew: true, value }) };

async function deploy() {
  const [key, shopKey] = [await issuerKey(), await balanceKey()];
  const settings = { maxAge: 3600, onError: (error) => assert.fail(error) };
  const shop = shopOf(shopKey, FORGETFUL, {
    ...settings,
    authorize: () => ({ orderId: '1', amount: 2 ** 32 - 1 }),
  });
  const handlers = {
    [`${ISSUER}/credentials`]: issuerOf(key, memoryRecords()).handle,
    [`${SITE}/`]: guardOf(key, FORGETFUL, { ...settings, policy: POLICY }).protect(() => new Response()),
    [`${SHOP}/balance`]: shop.handle,
    [`${SHOP}/`]: shop.charge({ price: 1 }, () => new Response()),
  };
  const route = (request) =>
    Object.entries(handlers).find(([start]) => request.url.startsWith(start))[1](request);
  return Object.assign(connect(route), { route });
}

const ACTS = {
  obtain: (client) => client.obtain(loginOf('alice')),
  show: (client) => client.fetch(SITE),
  buy: (client) => client.buy(SELLER, { order: crypto.randomUUID() }),
  spend: (client) => client.fetch(SHOP),
};
const NEEDS = { show: 'obtain', spend: 'buy' };

async function ready(act) {
  const network = await deploy();
  await ACTS[NEEDS[act]]?.(network.client);
  return network;
}

/** Most changes go to the JSON, since any in the bytes behind it meet the scheme's own parser. */
function mutateFrame(random, frame, frames) {
  if (random.oneIn(3)) return mutateBytes(random, frame, frames);
  return withJson(frame, (json) => mutateJson(random, json, [json]));
}

/** A server that reads the last frame of `act`. */
const server = (act, statuses) => async () => {
  const network = await ready(act);
  await ACTS[act](network.client);
  const sent = network.sent.at(-1);
  return {
    samples: [sent.body],
    mutate: mutateFrame,
    async check(frame) {
      const isTaken = await answered(network.route(withBody(sent, frame)), statuses);
      if (isTaken && sent.hasProof)
        assert(isSame(frame.subarray(-5000), sent.body.subarray(-5000)), 'It took another proof.');
      return isTaken;
    },
  };
};

/** A holder that gets other JSON in answer to the first request of `act` that `matches`. */
const holder = (act, matches) => async () => {
  const network = await ready(act);
  async function run(alter) {
    network.once(matches, async (_, deliver) => alter(await deliver()));
    return (await ACTS[act](network.client)).ok;
  }
  let sample;
  await run(async (response) => {
    sample = await response.text();
    return new Response(sample, response);
  });
  return {
    samples: [sample],
    mutate: mutateJson,
    check: (json) => run((response) => new Response(json, response)),
  };
};

async function receipt() {
  const network = await ready('spend');
  return {
    samples: ['private, pqveil-spent=NAME.200.CHANGE'],
    mutate: headerMutator(textMutator(['NAME', 'CHANGE', '.', '303', '099', 'repeated'])),
    async check(template) {
      network.once(withProof, async (_, deliver) => {
        const [, name, change] = /spent=(\w+)\.200\.(\w+)/.exec(
          (await deliver()).headers.get('cache-control'),
        );
        return new Response(null, {
          headers: { 'cache-control': template.replace('NAME', name).replace('CHANGE', change) },
        });
      });
      return (await network.client.fetch(`${SHOP}/${crypto.randomUUID()}`)).ok;
    },
  };
}

const isPost = (sent) => Boolean(sent.body) && !withRequest(sent);

// Each has keys to make, so `npm test` runs only those that face strangers most.
export const targets = [
  { name: 'showing over HTTP', cases: 30, prepare: server('show', [200, 401]) },
  { name: 'spend over HTTP', cases: 0, prepare: server('spend', [200, 402]) },
  { name: 'credential request over HTTP', cases: 15, prepare: server('obtain', [200, 422]) },
  { name: 'balance request over HTTP', cases: 0, prepare: server('buy', [200, 422]) },
  { name: 'credential challenge', cases: 15, prepare: holder('show', () => true) },
  { name: 'balance challenge', cases: 0, prepare: holder('spend', () => true) },
  { name: 'credential directory', cases: 0, prepare: holder('obtain', () => true) },
  { name: 'credential offer', cases: 0, prepare: holder('obtain', isPost) },
  { name: 'credential reply', cases: 0, prepare: holder('obtain', withRequest) },
  { name: 'balance offer', cases: 0, prepare: holder('buy', isPost) },
  { name: 'receipt of a spend', cases: 0, prepare: receipt },
];
