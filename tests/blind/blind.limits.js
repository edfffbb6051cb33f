// Keys, blind credentials, signatures, rings and the OPRF.
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import { KeyShare, WeakPrf } from 'pqveil/mpc';
import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { connected, exchange, MAX_BATCH, numbered } from '../oprf/support/oprf.js';
import { memories } from '../support/memory.js';
import { KiB, MiB, members, overlong, overlongProof, shortInput, text, times, zeros } from '../limits/sizes.js';

const message = 'a message';
const FAMILIES = Object.entries({ sign, mayo, picnic, kkw });

const halves = (name, Secret, Public) => [
  [`${name} secret key`, Secret, () => Secret.generate()],
  [`${name} public key`, Public, async () => (await Secret.generate()).publicKey],
];

const KEYS = [
  ...halves('issuer', IssuerKey, IssuerPublicKey),
  ...FAMILIES.flatMap(([name, family]) => halves(name, family.SigningKey, family.VerifyingKey)),
  ['OPRF key', OprfKey, () => OprfKey.generate()],
  [
    'mpc key share',
    KeyShare,
    async () => KeyShare.generate({ prf: await WeakPrf.from({ protocol: 'f2f3' }) }),
  ],
].flatMap(([name, Class, generate]) => [
  overlong(`${name}, bytes`, async () => [(await generate()).toBytes(), (bytes) => Class.fromBytes(bytes)]),
  {
    name: `${name}, text`,
    usual: 2 * KiB,
    limit: MiB,
    async prepare(size) {
      const spaced = text(size, '\u200b\n', (await generate()).toText());
      return () => Class.fromText(spaced);
    },
  },
  ...(Class.fromRaw
    ? [
        overlong(`${name}, raw`, async () => {
          const key = await generate();
          return [key.toRaw(), (bytes) => Class.fromRaw({ scheme: key.scheme, bytes })];
        }),
      ]
    : []),
]);

async function issuance(scheme, tracing = false) {
  const issuer = await IssuerKey.generate({ scheme, tracing });
  const pending = issuer.publicKey.request({ message, tracing });
  return { issuer, publicKey: issuer.publicKey, pending, response: issuer.issue(pending.request) };
}

/** From the request to the verified token, through the stored credential. */
const blindInput = (name, scheme, terms, tracing = false) =>
  shortInput(`blind ${name}`, async () => {
    const { issuer, publicKey } = await issuance(scheme, tracing);
    return async (bytes) => {
      const { context, ...signed } = { message, ...terms(bytes) };
      const pending = publicKey.request({ ...signed, tracing });
      const stored = pending.finalize(issuer.issue(pending.request, { metadata: signed.metadata })).toBytes();
      const token = (await Credential.fromBytes(stored, { publicKey })).show({ context });
      return publicKey.verify({ token, context, ...signed });
    };
  });

const blindEncoding = (name, choose, shape = overlong) =>
  shape(`blind ${name}`, async () => choose(await issuance()));

const BLIND = [
  blindInput('message', 'mayo1-fast', (message) => ({ message })),
  blindInput('context', 'mayo1-fast', (context) => ({ context })),
  blindInput('context, under a tracing key', 'mayo1-fast', (context) => ({ context }), true),
  blindInput('message with metadata', 'shake-mayo1-fast', (bytes) => ({ message: bytes, metadata: bytes })),
  blindEncoding('request', ({ issuer, pending }) => [pending.request, (bytes) => issuer.issue(bytes)]),
  blindEncoding('response', ({ pending, response }) => [response, (bytes) => pending.finalize(bytes)]),
  blindEncoding(
    'pending credential',
    ({ publicKey, pending }) => [
      pending.toBytes(),
      (bytes) => PendingCredential.fromBytes(bytes, { publicKey }),
    ],
    storedState,
  ),
  blindEncoding(
    'credential',
    ({ publicKey, pending, response }) => [
      pending.finalize(response).toBytes(),
      (bytes) => Credential.fromBytes(bytes, { publicKey }),
    ],
    storedState,
  ),
  blindEncoding(
    'token',
    ({ publicKey, pending, response }) => [
      pending.finalize(response).show(),
      (token) => publicKey.verify({ token, message }),
    ],
    overlongProof,
  ),
];

function storedState(name, prepare) {
  return overlong(name, prepare, { limit: 3 * MiB });
}

const signedInput = (name, { SigningKey }, field, changes) =>
  shortInput(
    `${name} ${field}`,
    async () => {
      const key = await SigningKey.generate();
      return (bytes) => {
        const signed = { message, [field]: bytes };
        return key.publicKey.verify({ signature: key.sign(signed), ...signed });
      };
    },
    changes,
  );

const UNLIMITED = { limit: undefined, largest: 64 * MiB };

const SIGNATURES = [
  ...FAMILIES.flatMap(([name, family]) => [
    signedInput(name, family, 'message', family === picnic ? {} : UNLIMITED),
    overlongProof(`${name} signature`, async () => {
      const key = await family.SigningKey.generate();
      return [key.sign({ message }), (signature) => key.publicKey.verify({ signature, message })];
    }),
  ]),
  signedInput('sign', sign, 'context'),
  signedInput('kkw', kkw, 'context'),
  shortInput(
    'picnic randomizer',
    async () => {
      const key = await picnic.SigningKey.generate();
      return (randomizer) => key.publicKey.verify({ signature: key.sign({ message, randomizer }), message });
    },
    { limit: 2 * MiB },
  ),
  {
    name: 'sign message, pieces of one byte',
    usual: 100,
    largest: 100_000,
    prepare: (size) => () => sign.MessageDigest.from(times(size, () => zeros(1)).values()),
  },
];

const ringFile = (name, unit, within) => ({
  name: `ring file, ${name}`,
  usual: 10 * KiB,
  limit: 16 * MiB,
  within,
  async prepare(size) {
    const file = text(size, unit, `${(await members(1)).keys[0].toText()}\n`);
    return () => Ring.fromText(file);
  },
});

const RINGS = [
  {
    name: 'ring members, in a signature',
    usual: 100,
    limit: 65_536,
    async prepare(size) {
      const { key, keys } = await members(size);
      return async () => {
        const ring = await Ring.from(keys);
        return ring.verify({ message, signature: ring.sign({ key, message }) });
      };
    },
  },
  {
    name: 'ring members, in a file',
    usual: 100,
    limit: 65_536,
    async prepare(size) {
      const file = (await members(Math.min(size, 100_000))).keys.map((key) => key.toText()).join('\n');
      return async () => (await Ring.fromText(file)).members();
    },
  },
  ringFile('blank lines', '\r'),
  ringFile('comments', '#€\n'),
  ringFile('one long line', 'pqveil:', ['malformed']),
  overlong('ring bytes', async () => [
    (await Ring.from((await members(2)).keys)).toBytes(),
    (bytes) => Ring.fromBytes(bytes),
  ]),
];

const oprfInput = (name, call) =>
  shortInput(`OPRF ${name}`, async () => {
    const key = await OprfKey.generate();
    return (bytes) => call(key, bytes);
  });

async function ask(key, options) {
  const query = await OprfQuery.create({ mode: key.mode, inputs: ['one'], ...options });
  return query.finalize(key.respond(query.request));
}

const oprfMessage = (name, prepare) =>
  overlong(`OPRF ${name}`, async () => prepare(await OprfKey.generate()), {
    usual: 400 * KiB,
    limit: 8 * MiB,
  });

async function batchOf(key) {
  const { client, server } = await connected(key);
  return { server, query: client.query({ inputs: ['one'] }) };
}

const oprfCount = (name, mode, sizes, prepare) => ({
  name: `OPRF ${name}, ${mode}`,
  ...sizes,
  prepare: async (size) => prepare(await OprfKey.generate({ mode }), size),
});

const inSession = (inputsOf) => async (key, size) => {
  const [sides, inputs] = [await connected(key), inputsOf(size)];
  return () => exchange(sides, inputs);
};

const OPRF = [
  oprfInput('input', (key, bytes) => ask(key, { inputs: [bytes] })),
  oprfInput('context', (key, context) => ask(key, { context })),
  oprfInput('account', (key, bytes) => key.derive(bytes)),
  ...['aes', 'am'].map((mode) =>
    oprfCount(
      'inputs in a query',
      mode,
      { usual: 1, limit: 16 },
      (key, size) => () => ask(key, { inputs: numbered(size) }),
    ),
  ),
  ...Object.entries(MAX_BATCH).map(([mode, limit]) =>
    oprfCount('inputs in a batch', mode, { usual: 2, limit }, inSession(numbered)),
  ),
  oprfCount(
    'MiB in a batch',
    'am',
    { usual: 1, limit: 16 },
    inSession((size) => times(size, () => zeros(MiB))),
  ),
  oprfCount('inputs to evaluateBatch()', 'aes', { usual: 500, limit: 2_000_000 }, (key, size) => {
    const inputs = numbered(size);
    return () => key.evaluateBatch(inputs);
  }),
  oprfMessage('query', async (key) => [
    (await OprfQuery.create({ inputs: ['one'] })).request,
    (bytes) => key.respond(bytes),
  ]),
  oprfMessage('response', async (key) => {
    const query = await OprfQuery.create({ inputs: ['one'] });
    return [key.respond(query.request), (bytes) => query.finalize(bytes)];
  }),
  oprfMessage('opening', async (key) => [(await OprfSession.create()).request, (bytes) => key.accept(bytes)]),
  oprfMessage('acceptance', async (key) => {
    const client = await OprfSession.create();
    return [key.accept(client.request).response, (bytes) => client.connect(bytes)];
  }),
  oprfMessage('batch', async (key) => {
    const { server, query } = await batchOf(key);
    return [query.request, (bytes) => server.respond(bytes)];
  }),
  oprfMessage('response to a batch', async (key) => {
    const { server, query } = await batchOf(key);
    return [server.respond(query.request), (bytes) => query.finalize(bytes)];
  }),
];

const schemeName = {
  name: "a scheme's name",
  usual: 10,
  limit: MiB,
  within: ['unknown-scheme'],
  prepare: (size) => () => IssuerKey.generate({ scheme: 'x'.repeat(size) }),
};

/** Only a few stay expanded, so the module's memory stops growing. */
const keysInUse = {
  name: 'issuer keys in use',
  usual: 4,
  largest: 400,
  async prepare(size) {
    const keys = await Promise.all(times(size, () => IssuerKey.generate()));
    return () => {
      for (const key of keys) key.issue(key.publicKey.request({ message }).request);
      return memories.length > 0 && memories.every(({ buffer }) => buffer.byteLength <= 32 * MiB);
    };
  },
};

export const SCHEMES = [...KEYS, schemeName, keysInUse, ...BLIND, ...SIGNATURES, ...RINGS, ...OPRF];
