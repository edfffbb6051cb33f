// The OPRF's modes, beside the ristretto255 OPRF of RFC 9497. A time is both sides' work, and traffic is both
// directions, each for one item.

import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { context, newMessage } from '../bench/cases.js';

const TRUSTED = 'am-trusted-client';
const encoder = new TextEncoder();
const newInputs = (length) => Array.from({ length }, newMessage);
const nameOf = (mode, size) => `${mode}, batch of ${size.toLocaleString('en-US')}`;
const within = (time, traffic) => ({ time: { time }, size: { traffic } });

function checkSame(output, expected) {
  if (String(output) !== String(expected)) throw new Error('The OPRF gave a wrong output.');
}

function coldQuery(mode, targets) {
  async function create() {
    const key = await OprfKey.generate({ mode });
    const sizes = {};
    async function run(input) {
      const query = await OprfQuery.create({ mode, inputs: [input], context });
      const { request } = query;
      const response = key.respond(request);
      sizes.traffic = request.length + response.length;
      return query.finalize(response)[0];
    }
    checkSame(await run('input'), key.evaluate('input', { context }));
    return { operations: { time: { prepare: newMessage, run } }, sizes };
  }
  return { name: `${mode}, one cold query`, ours: true, targets, create };
}

async function openSession(key) {
  const client = await OprfSession.create(
    key.mode === 'gold' ? { publicKey: key.publicKey } : { mode: key.mode },
  );
  const server = key.accept(client.request);
  client.connect(server.response);
  return { client, server };
}

/** The outputs of one batch, and its traffic. */
function exchange({ client, server }, inputs) {
  let bytes = 0;
  function ask(request) {
    const response = server.respond(request);
    bytes += request.length + response.length;
    return response;
  }
  let request = client.publicKey && client.prepare({ count: inputs.length });
  while (request) request = client.advance(ask(request));
  const query = client.query({ inputs, context });
  return { outputs: query.finalize(ask(query.request)), bytes };
}

/** `gold` has no one-shot query, so a cold one opens a session. */
function coldSession(mode, targets) {
  async function create() {
    const key = await OprfKey.generate({ mode });
    const sizes = {};
    async function run(input) {
      const pair = await openSession(key);
      const { outputs, bytes } = exchange(pair, [input]);
      sizes.traffic = pair.client.request.length + pair.server.response.length + bytes;
      return outputs[0];
    }
    checkSame(await run('input'), key.evaluate('input', { context }));
    return { operations: { time: { prepare: newMessage, run } }, sizes };
  }
  return { name: `${mode}, one cold query`, ours: true, targets, create };
}

function opening(mode) {
  async function create() {
    const key = await OprfKey.generate({ mode });
    const { client, server } = await openSession(key);
    return {
      operations: { time: { run: () => openSession(key) } },
      sizes: { traffic: client.request.length + server.response.length },
    };
  }
  return { name: `${mode}, opening a session`, ours: true, create };
}

/** The outputs and the traffic of some inputs, in the largest pieces that the server takes. */
function inPieces({ client, server }, inputs) {
  const outputs = [];
  let bytes = 0;
  for (let start = 0; start < inputs.length; start += client.maxBatch) {
    const piece = exchange({ client, server }, inputs.slice(start, start + client.maxBatch));
    outputs.push(...piece.outputs);
    bytes += piece.bytes;
  }
  return { outputs, bytes };
}

/** A batch in an open session. */
function batch(mode, size, targets) {
  async function create({ mostItems = size } = {}) {
    const key = await OprfKey.generate({ mode });
    const { client, server } = await openSession(key);
    const sizes = {};
    function run(inputs) {
      const { outputs, bytes } = inPieces({ client, server }, inputs);
      sizes.traffic = Math.ceil(bytes / inputs.length);
      return outputs;
    }
    // A batch is too long to repeat as a warm-up, so a few inputs do that, and finish the session's set-up.
    const few = newInputs(Math.min(mostItems, client.maxBatch / 2));
    checkSame(run(few), key.evaluateBatch(few, { context }));
    const items = Math.min(size, mostItems);
    return { operations: { time: { prepare: () => newInputs(items), run, items, isLong: true } }, sizes };
  }
  return { name: nameOf(mode, size), ours: true, targets, create };
}

/** Some inputs in a new session of `am-trusted-client`, which is not told how many will come. */
function newSession(name, size, { countsOpening, targets }) {
  async function create({ mostItems = size } = {}) {
    const [key, sizes] = [await OprfKey.generate({ mode: TRUSTED }), {}];
    const prepare = async (length) => ({
      inputs: newInputs(length),
      pair: countsOpening ? undefined : await openSession(key),
    });
    async function run({ inputs, pair }) {
      const { client, server } = pair ?? (await openSession(key));
      const { outputs, bytes } = inPieces({ client, server }, inputs);
      const opened = pair ? 0 : client.request.length + server.response.length;
      sizes.traffic = Math.ceil((opened + bytes) / inputs.length);
      for (const side of [client, server]) side.dispose();
      return outputs;
    }
    const items = Math.min(size, mostItems);
    // This is enough to switch, if the whole run would.
    const few = await prepare(Math.min(items, 1536));
    checkSame(await run(few), key.evaluateBatch(few.inputs, { context }));
    return { operations: { time: { prepare: () => prepare(items), run, items, isLong: true } }, sizes };
  }
  return { name: `${TRUSTED}, ${name}`, ours: true, targets, create };
}

/** The larger sizes must cost about as much for each item as the first, in about as much memory. */
function batches(mode, [first, ...larger], targets) {
  const growth = { from: nameOf(mode, first), factor: 1.25 };
  return [batch(mode, first, targets), ...larger.map((size) => batch(mode, size, { ...targets, growth }))];
}

function holderAlone(mode, targets) {
  async function create({ mostItems = Infinity } = {}) {
    const key = await OprfKey.generate({ mode });
    const inputs = newInputs(Math.min(10_000, mostItems));
    const run = () => key.evaluateBatch(inputs, { context });
    return { operations: { time: { run, items: inputs.length } }, sizes: { traffic: 0 } };
  }
  return { name: `${mode}, 10,000 by the key's holder`, ours: true, targets, create };
}

/** A blinded element goes up, and an evaluated one comes down. */
const ristrettoCases = (run) => ({
  operations: { time: { prepare: newMessage, run } },
  sizes: { traffic: 2 * 32 },
});

async function nobleOprf() {
  const { oprf } = (await import('@noble/curves/ed25519.js')).ristretto255_oprf;
  const { secretKey } = oprf.generateKeyPair();
  return {
    secretKey,
    run(input) {
      const { blind, blinded } = oprf.blind(input);
      return oprf.finalize(input, blind, oprf.blindEvaluate(secretKey, blinded));
    },
  };
}

/** libsodium has the group but not the protocol, so the RFC's steps are here, checked against @noble/curves. */
async function libsodiumCases() {
  const { default: sodium } = await import('libsodium-wrappers-sumo');
  await sodium.ready;
  const { secretKey, run: expected } = await nobleOprf();
  const sha512 = (...parts) => sodium.crypto_hash(Uint8Array.from(parts.flatMap((part) => [...part])));
  const withLength = (bytes) => [bytes.length >> 8, bytes.length & 255, ...bytes];
  const domain = encoder.encode('HashToGroup-OPRFV1-\0-ristretto255-SHA512');
  const [tag, padding, label] = [[...domain, domain.length], new Uint8Array(128), encoder.encode('Finalize')];
  const times = sodium.crypto_scalarmult_ristretto255;

  function run(input) {
    const uniform = sha512(sha512(padding, input, [0, 64, 0], tag), [1], tag);
    const blind = sodium.crypto_core_ristretto255_scalar_random();
    const blinded = times(blind, sodium.crypto_core_ristretto255_from_hash(uniform));
    const unblinded = times(sodium.crypto_core_ristretto255_scalar_invert(blind), times(secretKey, blinded));
    return sha512(withLength(input), withLength(unblinded), label);
  }
  const input = newMessage();
  checkSame(run(input), expected(input));
  return ristrettoCases(run);
}

export const title = 'Oblivious PRF';
export const subpath = 'pqveil/oprf';
export const summarySizes = ['traffic'];

export const subjects = [
  coldQuery('aes', within(30, 760_000)),
  opening('aes'),
  ...batches('aes', [100, 1_000], within(2.8, 170_000)),
  holderAlone('aes'),
  coldQuery('am', within(30, 630_000)),
  opening('am'),
  // 100 inputs do not fill one piece, so memory reaches its peak only at the next size.
  batch('am', 100, within(1, 37_000)),
  ...batches('am', [1_000, 4_000], within(1, 37_000)),
  holderAlone('am'),
  coldSession('gold', within(35, 760_000)),
  opening('gold'),
  batch('gold', 1),
  ...batches('gold', [256, 1_024], within(1.5, 19_000)),
  holderAlone('gold'),
  opening(TRUSTED),
  newSession('batch of 1,000', 1_000, { targets: within(0.09, 1_300) }),
  newSession('10,000 with all set-up', 10_000, { countsOpening: true }),
  newSession('100,000 with all set-up', 100_000, {
    countsOpening: true,
    targets: { ...within(0.1, 300), memory: 256 },
  }),
  holderAlone(TRUSTED, { time: { time: 0.003 } }),
  { name: 'ristretto255, @noble/curves', create: async () => ristrettoCases((await nobleOprf()).run) },
  { name: 'ristretto255, libsodium in WebAssembly', create: libsodiumCases },
];
