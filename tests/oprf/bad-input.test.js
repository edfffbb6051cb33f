import {
  createOprfHandler,
  fetchOprf,
  OprfKey,
  OprfQuery,
  OprfServerSession,
  OprfSession,
} from 'pqveil/oprf';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { connected, exchange, keysByMode, MODES, numbered } from './support/oprf.js';

const MIB = 1 << 20;
const keys = await keysByMode();
const key = keys.am;
const session = await connected(key, { maxBatch: 20 });
const { client, server } = session;
const unreachable = { url: 'unused', fetch: () => expect.unreachable() };

test('an unknown mode lists the known ones, and am-trusted-client has no query', async () => {
  const mode = 'AES';
  for (const make of [
    () => OprfKey.generate({ mode }),
    () => OprfSession.create({ mode }),
    () => OprfQuery.create({ mode, inputs: [] }),
  ]) {
    await refusal(make, 'unknown-scheme', /aes, am, am-trusted-client/);
  }
  await refusal(
    () => OprfQuery.create({ mode: 'am-trusted-client', inputs: ['a'] }),
    'wrong-scheme',
    /session/,
  );
});

test.each(MODES)('a key refuses a client of mode %s unless that is its own', async (mode) => {
  const { request } = await OprfSession.create({ mode });
  for (const other of MODES.filter((name) => name !== mode)) {
    await refusal(() => keys[other].accept(request), 'wrong-scheme', new RegExp(mode));
    // Or a key could be moved to the mode that gives it away.
    const relabelled = withByte(keys[mode].toBytes(), 2, keys[other].toBytes()[2]);
    await refusal(() => OprfKey.fromBytes(relabelled), 'malformed');
  }
});

test('a damaged or foreign key', async () => {
  const [bytes, text, foreign] = [key.toBytes(), key.toText(), await SigningKey.generate()];
  await refusal(() => OprfKey.fromBytes(bytes.subarray(0, -1)), 'truncated');
  await refusal(() => OprfKey.fromBytes(flipped(bytes, 80)), 'malformed');
  await refusal(() => OprfKey.fromBytes(withByte(bytes, 0, 2)), 'unsupported-version');
  await refusal(() => OprfKey.fromBytes(foreign.toBytes()), 'wrong-kind');
  await refusal(() => OprfKey.fromText(foreign.toText()), 'wrong-kind');
  expect((await OprfKey.fromText(` ${text}\r\n`)).keyId).toBe(key.keyId);
});

test('what is not a list of inputs is refused, and costs a session nothing', async () => {
  for (const inputs of [
    undefined,
    'a',
    Buffer.from('a'),
    new Set(['a']),
    [1],
    [null],
    Array(1),
    ['\ud800'],
  ]) {
    await refusal(() => key.evaluateBatch(inputs), 'invalid-argument');
    await refusal(() => OprfQuery.create({ inputs }), 'invalid-argument');
    await refusal(() => client.query({ inputs }), 'invalid-argument');
    await refusal(() => fetchOprf({ ...unreachable, inputs }), 'invalid-argument');
  }
  expect(exchange(session, ['a'])).toEqual([key.evaluate('a')]);
});

test('so is too much', async () => {
  const longest = new Uint8Array(MIB);
  await refusal(() => OprfQuery.create({ inputs: numbered(17) }), 'too-large', /OprfSession/);
  await refusal(() => client.query({ inputs: numbered(21) }), 'too-large', /limit of 20/);
  await refusal(() => client.query({ inputs: Array(17).fill(longest) }), 'too-large', /16 MiB/);
  await refusal(() => key.evaluateBatch(Array(2_000_001).fill('')), 'too-large', /several calls/);
  await refusal(() => key.evaluate(new Uint8Array(MIB + 1)), 'too-large');
  await refusal(() => key.respond(new Uint8Array(8 * MIB + 1)), 'too-large');
  expect(exchange(session, [longest])).toEqual([key.evaluate(longest)]);
});

test('a server holds to its own limit, whatever the client was told', async () => {
  const misled = await OprfSession.create({ mode: 'am' });
  const strict = key.accept(misled.request, { maxBatch: 1 });
  misled.connect(withByte(strict.response, 67, 2));
  await refusal(
    () => strict.respond(misled.query({ inputs: ['a', 'b'] }).request),
    'too-large',
    /limit of 1/,
  );
});

test('a session that is not connected says so', async () => {
  const waiting = await OprfSession.create();
  expect(waiting.isOpen).toBe(false);
  await refusal(() => waiting.query({ inputs: [] }), 'out-of-order', /connect/);
  await refusal(() => waiting.id, 'out-of-order');
});

test('unknown options', async () => {
  const extra = { salt: 1 };
  for (const call of [
    () => OprfKey.generate(extra),
    () => key.evaluate('a', extra),
    () => key.evaluateBatch([], extra),
    () => key.accept(client.request, extra),
    () => OprfQuery.create({ inputs: [], ...extra }),
    () => OprfSession.create(extra),
    () => client.query({ inputs: [], ...extra }),
    () => createOprfHandler({ key, ...extra }),
    () => fetchOprf({ ...unreachable, inputs: [], ...extra }),
  ]) {
    await refusal(call, 'unknown-option', /salt/);
  }
});

test('arguments of the wrong type', async () => {
  for (const call of [
    ...[OprfKey, OprfQuery, OprfSession, OprfServerSession].map((Class) => () => new Class()),
    ...[0, -1, 1.5, Number.NaN, '2'].map((maxBatch) => () => key.accept(client.request, { maxBatch })),
    ...['maxBodyBytes', 'maxBatch', 'maxSessions', 'sessionIdleMs', 'allow', 'trustClients', 'key'].map(
      (name) => () => createOprfHandler({ key, allow: () => true, [name]: -1 }),
    ),
    ...['url', 'mode', 'context', 'fetch', 'onProgress', 'headers', 'signal'].map(
      (name) => () => fetchOprf({ ...unreachable, inputs: ['a'], [name]: 5 }),
    ),
    () => key.derive(),
    () => key.evaluate('a', 'context'),
    () => key.respond('request'),
    () => server.respond(client.request.buffer),
  ]) {
    await refusal(call, 'invalid-argument');
  }
});
