import { randomBytes } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { MessageDigest, SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';
import { ringOf } from './support/sign.js';

const key = await SigningKey.generate();
const message = new Uint8Array(randomBytes(150_000));
const signature = key.sign({ message });

function* pieces(bytes, length = 10_000) {
  for (let start = 0; start < bytes.length; start += length) yield bytes.subarray(start, start + length);
}

async function* inOneBuffer(bytes) {
  const buffer = new Uint8Array(10_000);
  for (const piece of pieces(bytes)) {
    buffer.set(piece);
    yield buffer;
  }
}

const verifies = async (source, candidate = signature) =>
  key.publicKey.verify({ signature: candidate, message: await MessageDigest.from(source) });

test.each([
  ['bytes', (bytes) => bytes],
  ['a Blob', (bytes) => new Blob([...pieces(bytes)])],
  ['a Node stream', (bytes) => Readable.from(pieces(bytes))],
  ['a web stream', (bytes) => Readable.toWeb(Readable.from(pieces(bytes)))],
  ['an array with empty pieces', (bytes) => [new Uint8Array(), bytes, new Uint8Array()]],
  ['a generator', pieces],
  ['an async generator that reuses its buffer', inOneBuffer],
])('%s stands for the same message in memory', async (_, open) => {
  const digest = await MessageDigest.from(open(message));
  expect(digest.byteLength).toBe(message.length);
  expect(key.publicKey.verify({ signature, message: digest })).toBe(true);
  expect(key.publicKey.verify({ signature: key.sign({ message: digest }), message })).toBe(true);
  expect(await verifies(open(flipped(message, 8 * message.length - 1)))).toBe(false);
});

test('so do a file, a string and an empty stream, in a ring too', async () => {
  const ring = await ringOf([key]);
  const file = new URL(import.meta.url);
  for (const [source, whole] of [
    [createReadStream(file), readFileSync(file)],
    ['é', Buffer.from('é')],
    [[], ''],
  ]) {
    const digest = await MessageDigest.from(source);
    expect(ring.verify({ signature: ring.sign({ key, message: digest }), message: whole })).toBe(true);
    expect(ring.verify({ signature: ring.sign({ key, message: whole }), message: digest })).toBe(true);
  }
});

// Around a word, the sponge's rate, and the most that enters the module at once.
test.each([7, 8, 135, 136, 137, 65_535, 65_536, 65_537])(
  'pieces of %i bytes change nothing',
  async (length) => {
    expect(await verifies(pieces(message, length))).toBe(true);
  },
);

test('streams that are read at the same time do not mix', async () => {
  const sources = [message, flipped(message, 0), message].map(inOneBuffer);
  expect(await Promise.all(sources.map((source) => verifies(source)))).toEqual([true, false, true]);
});

test('a stream that fails gives no digest, and its error as the cause', async () => {
  const cause = new Error('the disk is gone');
  async function* failing() {
    yield message;
    throw cause;
  }
  const web = () => new ReadableStream({ pull: (controller) => controller.error(cause) });
  for (const open of [failing, () => Readable.from(failing()), web]) {
    await expect(MessageDigest.from(open())).rejects.toMatchObject({ code: 'read-failed', cause });
  }
  await refusal(
    () => MessageDigest.from(createReadStream(new URL('absent', import.meta.url))),
    'read-failed',
    /ENOENT/,
  );
  const cut = Readable.from(pieces(message)).destroy();
  await refusal(() => MessageDigest.from(cut), 'read-failed');
});

// Otherwise a second reading would silently stand for the empty message.
test.each([
  ['a Node stream', () => Readable.from(pieces(message))],
  ['a web stream', () => new Blob([message]).stream()],
  ['a generator', () => pieces(message)],
  ['an async generator', () => inOneBuffer(message)],
])('%s cannot be read twice', async (_, open) => {
  const stream = open();
  expect(await verifies(stream)).toBe(true);
  await refusal(() => MessageDigest.from(stream), 'read-failed');
});

test('a web stream that was drained, partly read or locked elsewhere is refused', async () => {
  const [drained, started, locked] = [0, 1, 2].map(() => ReadableStream.from(pieces(message)));
  await drained.pipeTo(new WritableStream());
  const reader = started.getReader();
  await reader.read();
  reader.releaseLock();
  locked.getReader();
  for (const stream of [drained, started, locked]) {
    await refusal(() => MessageDigest.from(stream), 'read-failed', /read already/);
  }
});

test('an array and its pieces may change as soon as the call returns', async () => {
  const array = [...pieces(message.slice())];
  const verifying = verifies(array);
  for (const piece of array) piece.fill(0);
  array.length = 1;
  expect(await verifying).toBe(true);
});

test('a stream of strings is refused and closed', async () => {
  const stream = createReadStream(new URL(import.meta.url), 'utf8');
  await refusal(() => MessageDigest.from(stream), 'invalid-argument', /encoding/);
  expect(stream.destroyed).toBe(true);
  let isCancelled = false;
  const web = new ReadableStream({
    pull: (controller) => controller.enqueue('text'),
    cancel() {
      isCancelled = true;
    },
  });
  await refusal(() => MessageDigest.from(web), 'invalid-argument', /encoding/);
  expect(isCancelled).toBe(true);
});

test('what is not a source is refused, and so is a digest that was not awaited', async () => {
  for (const source of [undefined, null, 5, {}, new ArrayBuffer(1), [1, 2], new Uint16Array(1)]) {
    await refusal(() => MessageDigest.from(source), 'invalid-argument');
  }
  await refusal(() => key.sign({ message: MessageDigest.from('') }), 'invalid-argument', /Await/);
  await refusal(() => new MessageDigest(), 'invalid-argument', /private/);
});

test('memory does not grow with a stream, or with a message in one piece', async () => {
  const [{ buffer }] = memories;
  const before = buffer.byteLength;
  const piece = new Uint8Array(2 * before);
  const digest = await MessageDigest.from(Array(8).fill(piece));
  expect(digest.byteLength).toBe(16 * before);
  expect(await verifies(piece, key.sign({ message: piece }))).toBe(true);
  expect(memories[0].buffer.byteLength).toBe(before);
});
