// The default kind of token: a credential may be copied, and shown under any number of contexts.
import { Credential, IssuerKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { flipped, hex, refusal } from '../support/checks.js';
import { HOLDER_KEY_BYTES, HOLDER_SIGNATURE_BYTES, issued } from './support/blind.js';

const SALT_BYTES = 24;

function partsOf(token, [keyBytes, signatureBytes] = [HOLDER_KEY_BYTES, HOLDER_SIGNATURE_BYTES]) {
  return {
    proof: token.subarray(0, -keyBytes - signatureBytes),
    holderKey: token.subarray(-keyBytes - signatureBytes, -signatureBytes),
    signature: token.subarray(-signatureBytes),
  };
}

const joined = ({ proof, holderKey, signature }) => Buffer.concat([proof, holderKey, signature]);
const countOf = (values) => new Set(values.map(hex)).size;

describe.each([
  ['mayo1-fast', 12, undefined],
  ['uov-fast', 3, undefined],
  ['mayo3-fast', 2, [2986, 681]],
  ['mayo5-fast', 2, [5554, 964]],
])('copies of a %s credential', (scheme, count, lengths) => {
  // Tracing needs two different proofs on one tree.
  test('show under any context, all with the same proof and serial', async () => {
    const { publicKey, message, credential, waiting, response } = await issued({ scheme });
    const stored = credential.toBytes();
    const copiers = [
      () => Credential.fromBytes(stored, { publicKey }),
      async () => (await PendingCredential.fromBytes(waiting, { publicKey })).finalize(response),
      () => credential,
    ];
    const showings = [];
    for (let index = 0; index < count; index++) {
      const [copy, context] = [await copiers[index % copiers.length](), 'c'.repeat(index)];
      showings.push({ token: copy.show({ context }), context });
      expect([copy.isShown, copy.toBytes()]).toEqual([false, stored]);
    }

    const serials = showings.map((showing) => publicKey.serial({ ...showing, message }));
    expect([...new Set(serials)]).toEqual([expect.stringMatching(/^[0-9a-f]{64,}$/)]);
    const parts = showings.map(({ token }) => partsOf(token, lengths));
    expect(countOf(parts.map(({ proof }) => proof))).toBe(1);
    expect(countOf(parts.map(({ holderKey }) => holderKey))).toBe(1);
    expect(countOf(parts.map(({ signature }) => signature.subarray(-SALT_BYTES)))).toBe(count);
    expect(publicKey.verify({ token: showings[0].token, context: showings[1].context, message })).toBe(false);
  });
});

const { issuer, publicKey, message, credential } = await issued();
const context = 'shop';
const token = credential.show({ context });
const verify = (candidate) => publicKey.verify({ token: candidate, message, context });

test('one context gives one token, whatever was shown between and whichever copy shows it', async () => {
  credential.show({ context: 'bank' });
  const copy = await Credential.fromBytes(credential.toBytes(), { publicKey });
  for (const each of [credential, copy]) expect(each.show({ context })).toEqual(token);
  expect(copy.show()).toEqual(credential.show({ context: '' }));
});

// Two signatures with the same vinegar differ by a vector of the oil space, and so agree in long stretches.
test('signatures for two contexts agree only by chance', () => {
  const [first, second] = [token, credential.show({ context: 'shoq' })].map(
    (each) => partsOf(each).signature,
  );
  expect(first.filter((byte, index) => byte === second[index]).length).toBeLessThan(20);
});

test('each credential has a holder key of its own, even on the same message', async () => {
  const tokens = [token, (await issued({ issuer })).credential.show({ context })];
  expect(countOf(tokens.map((each) => partsOf(each).holderKey.subarray(0, 16)))).toBe(2);
});

describe('a token is refused', () => {
  test("with a bit flipped anywhere in the holder's key or signature", () => {
    const start = token.length - HOLDER_KEY_BYTES - HOLDER_SIGNATURE_BYTES;
    // The key's seed and P3, and the signature's preimage and salt.
    const edges = [start, start + 16, start + HOLDER_KEY_BYTES, token.length - SALT_BYTES, token.length];
    const bits = edges.flatMap((at) => [8 * at - 1, 8 * at]).slice(0, -1);
    for (let bit = 8 * start; bit < 8 * token.length; bit += 131) bits.push(bit);
    expect(bits.filter((bit) => verify(flipped(token, bit)))).toEqual([]);
    expect(verify(token)).toBe(true);
  });

  test.each([
    ['credential', () => issued({ issuer })],
    ['issuer', () => issued()],
  ])("with the key, the signature or both from another %s's token", async (_, issue) => {
    const own = partsOf(token);
    const { holderKey, signature } = partsOf((await issue()).credential.show({ context }));
    for (const taken of [{ holderKey }, { signature }, { holderKey, signature }]) {
      expect(verify(joined({ ...own, ...taken })), Object.keys(taken).join()).toBe(false);
    }
    expect(verify(joined(own))).toBe(true);
  });

  test('with its signature or its key cut off, or zeroed', () => {
    for (const length of [HOLDER_SIGNATURE_BYTES, HOLDER_KEY_BYTES + HOLDER_SIGNATURE_BYTES]) {
      expect(verify(token.subarray(0, -length))).toBe(false);
      expect(verify(token.slice().fill(0, -length))).toBe(false);
    }
  });
});

test('a key that does not trace says so, and names the option', async () => {
  const showings = [{ token, context }, { token: credential.show() }];
  await refusal(() => publicKey.trace({ message, showings }), 'not-tracing', /tracing: true/);
});

test('agreeing to tracing changes nothing under a key that does not trace', async () => {
  const key = await IssuerKey.generate({ tracing: false });
  const pending = key.publicKey.request({ message, tracing: true });
  const agreed = pending.finalize(key.issue(pending.request));
  for (const each of ['a', 'b']) {
    expect(key.publicKey.verify({ token: agreed.show({ context: each }), message, context: each })).toBe(
      true,
    );
  }
});
