import { Credential, IssuerKey, PendingCredential } from 'pqveil/blind';
import { beforeAll, describe, expect, test } from 'vitest';
import { flipped, hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { tamperings } from '../support/proof-fields.js';
import { stream } from '../support/transcript.js';
import { SCHEMES } from './support/blind.js';
import { issuedUnder, LAZY_SCHEMES, metadataFor } from './support/blind-modules.js';

const context = 'context';
const saltOf = (token) => hex(token.subarray(3, 35));

describe.each([
  // The witness is the opening, the issuer's salt, the preimage with its quotient, and two hashes' traces.
  ['shake-mayo1-fast', { witness: 32 + 24 + 463 + 2 * 800, degree: 16 }],
  ['rain-mayo1-fast', { witness: 24 + 24 + 463 + 2 * 448, degree: 2 }],
])('%s', (scheme, shape) => {
  const metadata = metadataFor(scheme);
  let issuer, publicKey, signed, pending, waiting, response, credential, token;
  const verify = (changes) => publicKey.verify({ token, context, ...signed, ...changes });

  beforeAll(async () => {
    ({ issuer, publicKey, signed, pending, waiting, response, credential } = await issuedUnder(scheme));
    token = credential.show({ context });
  });

  test('a token fails under another message, context or key', async () => {
    expect([verify(), verify({ message: 'other' }), verify({ context: 'other' })]).toEqual([
      true,
      false,
      false,
    ]);
    const other = (await IssuerKey.generate({ scheme })).publicKey;
    expect(other.verify({ token, context, ...signed })).toBe(false);
    await refusal(() => Credential.fromBytes(credential.toBytes(), { publicKey: other }), 'wrong-key');
  });

  test('a token fails under every other scheme, even with its header', async () => {
    for (const name of [...SCHEMES, ...LAZY_SCHEMES].filter((name) => name !== scheme)) {
      const other = await IssuerKey.generate({ scheme: name });
      const rest = { context, message: signed.message, metadata: metadataFor(name) && metadata };
      for (const candidate of [token, withByte(token, 2, other.publicKey.toBytes()[2])]) {
        expect(other.publicKey.verify({ token: candidate, ...rest }), name).toBe(false);
      }
      await refusal(() => other.issue(pending.request), 'wrong-scheme');
    }
  });

  test('showings are fresh, work under any context, and do not trace', async () => {
    const first = { token, context };
    const later = [context, 'another'].map((context) => ({ token: credential.show({ context }), context }));
    expect(new Set([first, ...later].map(({ token }) => saltOf(token))).size).toBe(3);
    for (const showing of later) {
      expect(verify(showing)).toBe(true);
      await refusal(
        () => publicKey.trace({ message: signed.message, showings: [first, showing] }),
        'not-tracing',
      );
    }
    expect(credential.isShown).toBe(false);
  });

  test('only a whole request for this key has an id', async () => {
    const { request } = pending;
    await refusal(() => publicKey.requestId(flipped(request, 24)), 'wrong-key');
    await refusal(() => publicKey.requestId(request.subarray(0, -1)), 'truncated');
    await refusal(() => publicKey.requestId(response), 'wrong-kind');
  });

  test('a token holds nothing that the issuer saw', () => {
    const seen = [pending.request.subarray(-16), response.subarray(3, 19), response.subarray(-16)];
    expect(seen.filter((part) => Buffer.from(token).includes(part))).toEqual([]);
  });

  test('two requests for one message differ, as do the salts of two responses', () => {
    expect(publicKey.request(signed).request).not.toEqual(pending.request);
    expect(issuer.issue(pending.request, { metadata }).subarray(3, 27)).not.toEqual(response.subarray(3, 27));
  });

  test('a second valid response is refused', async () => {
    await refusal(() => pending.finalize(issuer.issue(pending.request, { metadata })), 'already-finalized');
  });

  test('a token fails with any field changed', () => {
    expect(tamperings(token, shape).filter(([, token]) => verify({ token }))).toEqual([]);
  });

  test('a request with any byte changed is refused, or gets a response that is', async () => {
    const holder = await PendingCredential.fromBytes(waiting, { publicKey });
    const answer = (index) => issuer.issue(flipped(holder.request, 8 * index + 7), { metadata });
    const codes = ['unsupported-version', 'malformed', 'unknown-scheme', ...Array(8).fill('wrong-key')];
    for (const index of holder.request.keys()) {
      await refusal(() => holder.finalize(answer(index)), codes[index] ?? 'invalid-response');
    }
    await refusal(() => issuer.issue(holder.request.subarray(0, -1)), 'truncated');
    await refusal(() => issuer.issue(Uint8Array.of(...holder.request, 0)), 'malformed');
  });

  test('a response with any field changed is refused, and the right one still works', async () => {
    const holder = await PendingCredential.fromBytes(waiting, { publicKey });
    const codes = ['unsupported-version', 'malformed', 'unknown-scheme'];
    // The header, and both ends of the salt and of the preimage.
    for (const index of [0, 1, 2, 3, 26, 27, response.length - 1]) {
      await refusal(
        () => holder.finalize(flipped(response, 8 * index + 7)),
        codes[index] ?? 'invalid-response',
      );
    }
    await refusal(() => holder.finalize(response.subarray(0, -1)), 'truncated');
    await refusal(() => holder.finalize(Uint8Array.of(...response, 0)), 'malformed');
    expect(holder.finalize(response).toBytes()).toEqual(credential.toBytes());
  });

  // Two different proofs on one tree would give the witness away.
  test('under stuck randomness, no two contexts or witnesses share a tree', async () => {
    const holder = await PendingCredential.fromBytes(waiting, { publicKey });
    const twin = holder.finalize(issuer.issue(holder.request, { metadata }));
    const tokens = await withStuckRandomness(() => [
      credential.show({ context }),
      credential.show({ context: 'another' }),
      twin.show({ context }),
    ]);
    expect(new Set(tokens.map(saltOf)).size).toBe(3);
    expect(verify({ token: tokens[0] })).toBe(true);
  });

  test("a salt depends on the issuer's secret, the request, the metadata and the randomness", async () => {
    const fields = {
      key: stream('pqveil/1/blind/key', { key: publicKey.toBytes() }, 'digest')(32),
      seed: issuer.toBytes().subarray(4, 36),
      request: pending.request.subarray(11),
      metadata: Buffer.from(metadata ?? ''),
      randomness: Buffer.alloc(32, 7),
    };
    const answer = await withStuckRandomness(() => issuer.issue(pending.request, { metadata }), 7);
    expect(hex(answer.subarray(3, 27))).toBe(hex(stream('pqveil/1/blind/salt', fields, 'salt')(24)));
  });

  test('under stuck randomness, different requests still get different salts', async () => {
    const salts = await withStuckRandomness(() =>
      ['a', 'b'].map((message) => issuer.issue(publicKey.request({ message }).request).subarray(3, 27)),
    );
    expect(salts[0]).not.toEqual(salts[1]);
  });
});
