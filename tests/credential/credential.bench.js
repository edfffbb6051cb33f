// Many-show credentials and balances, beside BBS.

import { BalanceKey, HolderSecret, IssuerKey, IssuerPublicKey } from 'pqveil/credential';
import { accepted, context, newMessage } from '../bench/cases.js';
import { buy, forgetfulRecords, NAME, RATE_LIMIT } from './support/card.js';

/** Eight attributes, which fill the narrow layout's 248 bits. */
export const SCHEMA = {
  born: 'date',
  expires: 'date',
  student: 'boolean',
  country: 10,
  tier: 4,
  points: 29,
  account: 'uint64',
  city: { string: 12 },
};
export const ATTRIBUTES = {
  born: '2000-02-29',
  expires: '2030-01-01',
  student: true,
  country: 250,
  tier: 3,
  points: 1200,
  account: 1234567890n,
  city: 'Besançon',
};
export const BOUNDS = { born: { atMost: '2008-12-30' }, expires: { atLeast: '2026-12-30' } };

function credential(name, { scheme, hasTag = true, schema = SCHEMA, targets }) {
  async function create() {
    const issuer = await IssuerKey.generate({ name: NAME, schema, scheme });
    const publicKey = await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes());
    const [secret, attributes] = [await HolderSecret.generate(), ATTRIBUTES];
    const request = () => publicKey.request({ secret, attributes });
    const pending = request();
    const terms = { attributes, holderId: pending.holderId };
    const response = issuer.issue(pending.request, terms);
    const held = pending.finalize(response);
    const policy = { where: BOUNDS, ...(hasTag && { rateLimit: RATE_LIMIT }) };
    const show = () => held.show({ policy, context, counter: hasTag ? 0 : undefined });
    const showing = show();
    // A target fixes how many attempts the issuer needs, so each sample has a new holder.
    const another = async () => publicKey.request({ secret: await HolderSecret.generate(), attributes });
    const issue = ({ request, holderId }) => issuer.issue(request, { attributes, holderId });
    return {
      operations: {
        ...(hasTag && { request: { run: request }, issue: { prepare: another, run: issue } }),
        show: { run: show },
        verify: { run: () => accepted(publicKey.verify({ ...showing, policy, context })) },
      },
      sizes: {
        showing: showing.token.length + (showing.tag?.length ?? 0) / 2,
        request: pending.request.length,
        response: response.length,
        credential: held.toBytes().length,
        'public key': publicKey.toBytes().length,
      },
    };
  }
  return { name, ours: true, targets, create };
}

/** Its showing is a spend. `redeem` verifies one and makes its change, with a store that costs nothing. */
const balance = {
  name: 'balance-fast, a spend',
  ours: true,
  async create() {
    const [issuer, terms] = [await BalanceKey.generate({ name: NAME }), { amount: 1000 }];
    const { publicKey } = issuer;
    const held = buy(issuer, terms);
    const request = () => publicKey.request(terms).request;
    const pay = (amount) => held.spend({ amount, context }).request;
    const spend = pay(1);
    return {
      operations: {
        request: { run: request },
        issue: { prepare: request, run: (each) => issuer.issue(each, terms) },
        show: { run: () => pay(1) },
        verify: { run: () => accepted(publicKey.verifySpend({ spend, context })) },
        redeem: {
          prepare: () => pay(1 + newMessage()[0]),
          run: (spend) => issuer.redeem({ spend, context, records: forgetfulRecords }),
        },
      },
      sizes: {
        showing: spend.length,
        request: request().length,
        credential: held.toBytes().length,
        'public key': publicKey.toBytes().length,
      },
    };
  },
};

/** The package's entry point works only in Node, so this calls the builds that lie behind it. */
async function loadBbs() {
  const require = globalThis.process?.getBuiltinModule('node:module').createRequire(import.meta.url);
  if (require) return require('@mattrglobal/pairing-crypto/lib/node/index.js');
  const web = await import(/* @vite-ignore */ new URL('/lib/web/index.js', location.href).href);
  await web.default();
  return web;
}

const bbs = {
  name: 'BBS, no bounds or tag, @mattrglobal/pairing-crypto',
  async create() {
    const library = await loadBbs();
    const call = (step, input) => library[`bbs_bls12_381_sha_256_${step}`](input);
    const keys = await library.bbs_bls12_381_generate_key_pair({
      ikm: newMessage(),
      keyInfo: new Uint8Array(),
    });
    const [secretKey, publicKey] = [keys.secretKey, keys.publicKey].map((key) => new Uint8Array(key));
    const encode = (value) => new TextEncoder().encode(value);
    const values = Object.values(ATTRIBUTES).map(encode);
    const issue = () => call('sign', { secretKey, publicKey, messages: values });
    const signature = new Uint8Array(await issue());
    const shared = { publicKey, presentationHeader: encode(context) };
    const messages = values.map((value) => ({ value, reveal: false }));
    const show = () => call('proof_gen', { ...shared, signature, messages, verifySignature: false });
    const proof = new Uint8Array(await show());
    const verify = async () =>
      accepted((await call('proof_verify', { ...shared, proof, messages: {} })).verified);
    return {
      operations: { issue: { run: issue }, show: { run: show }, verify: { run: verify } },
      sizes: { showing: proof.length, response: signature.length, 'public key': publicKey.length },
    };
  },
};

export const title = 'Many-show credentials';
export const downloadTarget = 90_000;
export const subpath = 'pqveil/credential';
export const summarySizes = ['showing', 'request'];

export const unbundled = {
  from: '@mattrglobal/pairing-crypto',
  files: ['lib/web/index.js', 'lib/web/index_bg.wasm'],
};

export const subjects = [
  credential('uov-fast, two bounds and a rate tag', {
    targets: { time: { show: 8, verify: 2.8 }, size: { showing: 14_800 } },
  }),
  credential('uov-fast, two bounds and no tag', { hasTag: false }),
  credential('uov-balanced, two bounds and a rate tag', { scheme: 'uov-balanced' }),
  credential('uov-fast, wide, two bounds and a rate tag', { schema: { ...SCHEMA, city: { string: 84 } } }),
  balance,
  bbs,
];
