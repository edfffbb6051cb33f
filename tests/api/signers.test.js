// What the keys of every row of the table of signature schemes do alike.
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { memories } from '../support/instances.js';
import { signatureModules as subpaths } from '../support/signature-modules.js';

const picnic = subpaths.find(({ module }) => module === 'picnic');
const message = new Uint8Array(randomBytes(150_000));
const MIB = 1 << 20;

function* pieces(bytes, length = 10_000) {
  for (let start = 0; start < bytes.length; start += length) yield bytes.subarray(start, start + length);
}

describe.each(subpaths)(
  'pqveil/$module',
  ({ module, schemes, flags, SigningKey, VerifyingKey, MessageDigest }) => {
    test.each(schemes)('under %s, a stream stands for the same message in memory', async (scheme) => {
      const key = await SigningKey.generate({ scheme });
      const digest = await MessageDigest.from(Readable.from(pieces(message)));
      const signature = key.sign({ message: digest });
      expect(digest.byteLength).toBe(message.length);
      expect(key.publicKey.verify({ signature, message })).toBe(true);
      expect(key.publicKey.verify({ signature, message: digest })).toBe(true);
      const other = await MessageDigest.from(new Blob([flipped(message, 8 * message.length - 1)]));
      expect(key.publicKey.verify({ signature, message: other })).toBe(false);
      expect(key.publicKey.signatureLength(signature.subarray(0, 200))).toBe(signature.length);
    });

    test('neither the size of the pieces nor a reused buffer changes the message', async () => {
      const key = await SigningKey.generate();
      const signature = key.sign({ message });
      function* inOneBuffer() {
        const buffer = new Uint8Array(10_000);
        for (const piece of pieces(message)) {
          buffer.set(piece);
          yield* [new Uint8Array(), buffer];
        }
      }
      // Around the sponge's rate, and the most that enters a module at once.
      const sources = [135, 136, 137, 65_537].map((length) => pieces(message, length));
      for (const digest of await Promise.all([...sources, inOneBuffer()].map(MessageDigest.from)))
        expect(key.publicKey.verify({ signature, message: digest })).toBe(true);
      const empty = key.sign({ message: await MessageDigest.from([]) });
      expect(key.publicKey.verify({ signature: empty, message: '' })).toBe(true);
    });

    test("another subpath's digest is refused", async () => {
      const key = await SigningKey.generate();
      for (const other of subpaths.filter((each) => each.module !== module)) {
        const signed = { message: await other.MessageDigest.from('text') };
        await refusal(() => key.sign(signed), 'invalid-argument', /another subpath/);
        await refusal(
          () => key.publicKey.verify({ ...signed, signature: message }),
          'invalid-argument',
          /another subpath/,
        );
      }
    });

    test('its row lists the options that its keys take', async () => {
      const key = await SigningKey.generate();
      for (const [name, value] of Object.entries({ context: 'c', profile: 'fast' })) {
        const signed = { message: '', [name]: value };
        if (flags.includes(name))
          expect(key.publicKey.verify({ ...signed, signature: key.sign(signed) })).toBe(true);
        else await refusal(() => key.sign(signed), 'unknown-option');
      }
    });

    test('static methods work apart from their class', async () => {
      const { generate, fromText } = SigningKey;
      const key = await fromText((await generate()).toText());
      const [publicKey] = await Promise.all([key.publicKey.toBytes()].map(VerifyingKey.fromBytes));
      expect([key instanceof SigningKey, publicKey instanceof VerifyingKey]).toEqual([true, true]);
    });

    test('any bytes have a length or none, and a header or none', async () => {
      const key = await SigningKey.generate();
      const signature = key.sign({ message: '' });
      const hasHeader = 'readHeader' in VerifyingKey;
      for (const bytes of [new Uint8Array(), signature.subarray(0, 2), new Uint8Array(3 * MIB).fill(255)]) {
        expect(typeof key.publicKey.signatureLength(bytes)).toBe(hasHeader ? 'undefined' : 'number');
        expect(await VerifyingKey.readHeader?.(bytes)).toBeUndefined();
      }
      await refusal(() => key.publicKey.signatureLength('text'), 'invalid-argument');
      const profile = flags.includes('profile') ? 'fast' : undefined;
      if (hasHeader)
        expect(await VerifyingKey.readHeader(signature)).toEqual({
          scheme: schemes[0],
          profile,
          isRing: false,
        });
    });
  },
);

test.each(subpaths.filter((each) => each !== picnic))(
  "pqveil/$module's memory does not grow with a stream",
  async ({ SigningKey, MessageDigest }) => {
    const key = await SigningKey.generate();
    const use = (message) => key.publicKey.verify({ message, signature: key.sign({ message }) });
    use('');
    const sizes = () => memories.map(({ buffer }) => buffer.byteLength);
    const before = sizes();
    expect(before).not.toEqual([]);
    const digest = await MessageDigest.from(pieces(new Uint8Array(32 * MIB), 8 * MIB));
    expect([digest.byteLength, use(digest), sizes()]).toEqual([32 * MIB, true, before]);
  },
);

test('Picnic reads 1 MiB, and stops and closes a stream that goes past it', async () => {
  const key = await picnic.SigningKey.generate();
  const longest = new Uint8Array(randomBytes(MIB));
  const signature = key.sign({ message: await picnic.MessageDigest.from(pieces(longest)) });
  expect(key.publicKey.verify({ signature, message: longest })).toBe(true);
  await refusal(() => picnic.MessageDigest.from([longest, Uint8Array.of(0)]), 'too-large', /1 MiB/);
  const endless = new Readable({ read: () => endless.push(message) });
  await refusal(() => picnic.MessageDigest.from(endless), 'too-large');
  expect(endless.destroyed).toBe(true);
});
