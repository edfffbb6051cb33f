import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { issued } from './support/blind.js';

const { issuer, publicKey, message, pending, response, credential } = await issued();
const token = credential.show();
const verify = (candidate) => publicKey.verify({ token: candidate, message });

describe('tokens', () => {
  // The header, rand, the salt, 14 corrections, ũ, the witness, a counter, a coefficient, Δ, a counter, 15
  // commitments and 106 nodes.
  const fields = [
    3,
    32,
    32,
    ...Array(14).fill(541),
    18,
    463,
    4,
    16,
    15,
    4,
    ...Array(15).fill(32),
    ...Array(106).fill(16),
  ];

  // A holder's signature would hide a proof that took changes, so a kind without one is tried too.
  test.each([
    // The holder's key, as a seed and P3, and its signature, as a preimage and a salt.
    ['holder-key', [16, 1440, 440, 24]],
    ['traceable', []],
  ])('a flipped bit in any field of a %s token is refused', async (kind, ending) => {
    const made = await issued({ kind });
    const whole = made.credential.show();
    const accepts = (candidate) => made.publicKey.verify({ token: candidate, message });
    let start = 0;
    for (const length of [...fields, ...ending]) {
      const bits = 8 * length;
      const isSmall = length <= 18 && start < 8_200;
      const chosen = isSmall ? [...Array(bits).keys()] : [0, (start * 7) % bits, bits - 1];
      for (const bit of chosen)
        expect(accepts(flipped(whole, 8 * start + bit)), `bit ${bit} at ${start}`).toBe(false);
      start += length;
    }
    expect(start).toBe(whole.length);
    expect(accepts(whole)).toBe(true);
  });

  test('any other bytes are false', () => {
    const others = [
      [],
      token.subarray(0, 3),
      token.subarray(0, -1),
      [...token, 0],
      pending.request,
      response,
    ];
    for (const bytes of others) expect(verify(Uint8Array.from(bytes))).toBe(false);
    expect(verify(new Uint8Array(64 << 20))).toBe(false);
    const splice = fc.tuple(
      fc.nat(token.length - 400),
      fc.uint8Array({ minLength: 8, maxLength: 400, size: 'max' }),
    );
    const isRefused = ([at, bytes]) => {
      const changed = token.slice();
      changed.set(bytes, at);
      return !verify(changed) || Buffer.from(changed).equals(token);
    };
    fc.assert(fc.property(splice, isRefused), { seed: 1, numRuns: 100 });
  });
});

test('wrong responses are refused, and the right one still works', async () => {
  const waiting = publicKey.request({ message });
  const right = issuer.issue(waiting.request);
  const stranger = await issued();
  const balanced = await issued({ scheme: 'mayo1-balanced' });

  for (let bit = 24; bit < 8 * right.length; bit += 5) {
    await refusal(() => waiting.finalize(flipped(right, bit)), 'invalid-response');
  }
  await refusal(() => waiting.finalize(response), 'invalid-response');
  await refusal(() => waiting.finalize(stranger.response), 'invalid-response');
  await refusal(() => waiting.finalize(balanced.response), 'wrong-scheme', /mayo1-balanced.*mayo1-fast/);
  await refusal(() => waiting.finalize(right.subarray(0, -1)), 'truncated');
  await refusal(() => waiting.finalize(Uint8Array.of(...right, 0)), 'malformed', /trailing/);
  await refusal(() => waiting.finalize(waiting.request), 'wrong-kind', /response.*request/);
  await refusal(() => waiting.finalize(withByte(right, 0, 3)), 'unsupported-version');
  expect(verify(waiting.finalize(right).show())).toBe(true);
});

test('wrong requests are refused, and a changed target gets a useless response', async () => {
  const { request } = pending;
  for (const call of [(bytes) => issuer.issue(bytes), (bytes) => publicKey.requestId(bytes)]) {
    await refusal(() => call(flipped(request, 24)), 'wrong-key');
    await refusal(() => call(withByte(request, 2, 3)), 'wrong-scheme');
    await refusal(() => call(withByte(request, 2, 200)), 'unknown-scheme');
    await refusal(() => call(response), 'wrong-kind');
    await refusal(() => call(Uint8Array.of(...request, 0)), 'malformed');
    for (let length = 0; length < request.length; length++) {
      await refusal(() => call(request.subarray(0, length)), 'truncated');
    }
  }
  const waiting = publicKey.request({ message });
  await refusal(() => waiting.finalize(issuer.issue(flipped(waiting.request, 400))), 'invalid-response');
});

test('stored states notice every cut, every changed byte, another key and the other class', async () => {
  const stranger = (await IssuerKey.generate()).publicKey;
  const waiting = publicKey.request({ message });
  for (const [Class, Other, bytes] of [
    [PendingCredential, Credential, waiting.toBytes()],
    [Credential, PendingCredential, credential.toBytes()],
  ]) {
    for (let at = 0; at < bytes.length; at++) {
      await refusal(() => Class.fromBytes(bytes.subarray(0, at), { publicKey }), 'truncated');
      await refusal(
        () => Class.fromBytes(flipped(bytes, 8 * at + (at % 8)), { publicKey }),
        expect.not.stringMatching(/internal/),
      );
    }
    await refusal(() => Class.fromBytes(bytes, { publicKey: stranger }), 'wrong-key');
    await refusal(() => Other.fromBytes(bytes, { publicKey }), 'wrong-kind');
  }
});

describe('keys', () => {
  test.each([
    ['public', IssuerPublicKey, publicKey],
    ['secret', IssuerKey, issuer],
  ])('a %s key loads as pasted, and says what is wrong with it', async (kind, Class, key) => {
    const [text, bytes] = [key.toText(), key.toBytes()];
    expect(text).toMatch(new RegExp(`^pqveil:issuer-${kind}-key:mayo1-fast:[\\w-]+:[\\w-]{8}$`));
    for (const pasted of [
      text,
      ` \t${text}\r\n\r\n`,
      `\ufeff${text}`,
      text.replace(/.{40}/g, '$&\n  '),
      `"${text}"`,
    ]) {
      expect((await Class.fromText(pasted)).toBytes()).toEqual(bytes);
    }
    await refusal(() => Class.fromText(text.slice(0, -20)), 'truncated', /truncated/);
    await refusal(() => Class.fromText(''), 'truncated', /empty/);
    await refusal(() => Class.fromText(text.slice(0, 50) + text.slice(51)), 'malformed', /checksum/);
    await refusal(() => Class.fromText(Buffer.from(text, 'utf16le').toString()), 'malformed', /UTF-16/);
    await refusal(() => Class.fromBytes(bytes.subarray(0, -1)), 'truncated', /truncated/);
    await refusal(() => Class.fromBytes(Uint8Array.of(...bytes, 10)), 'malformed', /trailing/);
    await refusal(() => Class.fromBytes(withByte(bytes, 0, 3)), 'unsupported-version', /newer/);
    await refusal(() => Class.fromBytes(Buffer.from(text)), 'malformed', /fromText/);
  });

  test('one kind of key is not taken for the other', async () => {
    await refusal(() => IssuerPublicKey.fromText(issuer.toText()), 'wrong-kind', /secret key.*private/);
    await refusal(() => IssuerPublicKey.fromBytes(issuer.toBytes()), 'wrong-kind', /secret key.*private/);
    await refusal(() => IssuerKey.fromText(publicKey.toText()), 'wrong-kind', /public key/);
  });

  test('a damaged secret key does not become another key', async () => {
    await refusal(() => IssuerKey.fromBytes(flipped(issuer.toBytes(), 100)), 'malformed', /damaged/);
    await refusal(() => IssuerKey.fromBytes(withByte(issuer.toBytes(), 2, 2)), 'malformed', /damaged/);
  });
});

const inTheMiddle = (bytes) => {
  const larger = new Uint8Array(bytes.length + 11).fill(0xaa);
  larger.set(bytes, 5);
  return larger.subarray(5, 5 + bytes.length);
};

test.each([
  ['a view into a larger buffer', inTheMiddle],
  ['a pooled Buffer', (bytes) => Buffer.concat([Buffer.from('pool'), bytes]).subarray(4)],
  ['bytes of another realm', (bytes) => runInNewContext('Uint8Array').from(bytes)],
])('%s works everywhere, and is neither changed nor kept', async (_, wrap) => {
  const lend = async (bytes, use) => {
    const [first, second] = [wrap(bytes), wrap(bytes)];
    await use(first);
    expect([...first]).toEqual([...bytes]);
    const result = use(second);
    second.fill(0);
    return result;
  };
  const text = new TextEncoder().encode('text');
  const key = await lend(issuer.toBytes(), IssuerKey.fromBytes);
  const verifier = await lend(publicKey.toBytes(), IssuerPublicKey.fromBytes);
  const started = await lend(text, (message) => verifier.request({ message }));
  const waiting = await lend(started.toBytes(), (bytes) => PendingCredential.fromBytes(bytes, { publicKey }));
  const answer = await lend(waiting.request, (request) => key.issue(request));
  const held = await lend(answer, (bytes) => waiting.finalize(bytes));
  const stored = await lend(held.toBytes(), (bytes) => Credential.fromBytes(bytes, { publicKey }));
  const shown = await lend(text, (context) => stored.show({ context }));
  expect(await lend(shown, (token) => verifier.verify({ token, message: 'text', context: wrap(text) }))).toBe(
    true,
  );
});

test('returned bytes are copies with buffers of their own', () => {
  const getters = [
    () => issuer.toBytes(),
    () => publicKey.toBytes(),
    () => pending.request,
    () => credential.show(),
  ];
  for (const get of [...getters, () => credential.message, () => credential.toBytes()]) {
    const bytes = get();
    const original = bytes.slice();
    expect(bytes.buffer.byteLength).toBe(bytes.length);
    bytes.fill(0);
    expect(get()).toEqual(original);
  }
});

test('mistaken calls say what was expected', async () => {
  const fake = { [Symbol.toStringTag]: 'Uint8Array', length: 3 };
  for (const wrong of [undefined, null, 7, [1], new Uint16Array(2), new ArrayBuffer(2), fake]) {
    await refusal(() => publicKey.request({ message: wrong }), 'invalid-argument', /message/);
    await refusal(() => verify(wrong), 'invalid-argument', /token/);
  }
  await refusal(() => publicKey.verify({ token, message: 'n\ud800' }), 'invalid-argument', /surrogate/);
  await refusal(() => pending.finalize(Buffer.from('<!doctype html>')), 'malformed', /looks like text/);
  await refusal(() => publicKey.request('message'), 'invalid-argument', /\{ message\b/);
  await refusal(() => credential.show(Uint8Array.of(1)), 'invalid-argument', /\{ context, prepared \}/);
  await refusal(() => credential.show({ contxt: 'a' }), 'unknown-option', /contxt.*context/);
  await refusal(() => IssuerKey.generate({ scheme: 'rsa' }), 'unknown-scheme', /rsa.*mayo1-fast/);
  await refusal(
    () => Credential.fromBytes(token, { publicKey: Promise.resolve() }),
    'invalid-argument',
    /Await/,
  );
  await refusal(() => publicKey.trace({ message, showings: [{ token }] }), 'invalid-argument', /two/);
  for (const Class of [IssuerKey, IssuerPublicKey, PendingCredential, Credential]) {
    await refusal(() => new Class(), 'invalid-argument', /fromBytes/);
  }
});

test('messages and contexts work from empty up to 1 MiB, and are refused past it', async () => {
  for (const input of [new Uint8Array(), new Uint8Array(1 << 20).fill(1)]) {
    const held = (await issued({ issuer, message: input })).credential;
    const restored = await Credential.fromBytes(held.toBytes(), { publicKey });
    expect(
      publicKey.verify({ token: restored.show({ context: input }), message: input, context: input }),
    ).toBe(true);
  }
  await refusal(() => publicKey.request({ message: new Uint8Array((1 << 20) + 1) }), 'too-large');
  await refusal(() => publicKey.request({ message: 'é'.repeat(600_000) }), 'too-large');
  await refusal(() => issuer.issue(new Uint8Array(3 << 20)), 'too-large');
});
