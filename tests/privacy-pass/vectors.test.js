import { decodeChallenge, encodeChallenge, parseChallenges, tokenInput } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { readVectors } from '../support/known-answers.js';

const isPresent = readVectors('privacy-pass/challenge_and_token_input.json') !== undefined;
const read = (name) => JSON.parse(readVectors(`privacy-pass/${name}.json`));
const bytes = (text) => Buffer.from(text, 'hex');
const parsed = (vector) =>
  parseChallenges(vector['WWW-Authenticate']).map((challenge) => ({
    'token-type': challenge.tokenType,
    'token-key': hex(challenge.tokenKey),
    'max-age': challenge.maxAge,
    'token-challenge': hex(challenge.bytes),
  }));

describe.skipIf(!isPresent)("the working group's vectors", () => {
  test('challenges and token inputs', async () => {
    // Type 0 is grease: random bytes with no structure.
    const vectors = read('challenge_and_token_input').filter(({ token_type }) => token_type !== '0000');
    expect(vectors.length).toBeGreaterThanOrEqual(5);
    for (const vector of vectors) {
      const fields = {
        tokenType: Number.parseInt(vector.token_type, 16),
        issuerName: bytes(vector.issuer_name).toString(),
        redemptionContext: new Uint8Array(bytes(vector.redemption_context)),
        originNames: bytes(vector.origin_info).toString().split(',').filter(Boolean),
      };
      const challenge = encodeChallenge(fields);
      expect(decodeChallenge(challenge)).toMatchObject(fields);
      const input = await tokenInput({ challenge, nonce: bytes(vector.nonce), keyId: vector.token_key_id });
      expect(hex(input)).toBe(vector.token_authenticator_input);
    }
  });

  test('headers, with grease left out', () => {
    const vectors = read('www_authenticate');
    expect(vectors.length).toBeGreaterThanOrEqual(3);
    for (const vector of vectors)
      expect(parsed(vector)).toEqual(vector.challenges.filter((each) => each['token-type'] !== 0));
  });

  test('a header with unquoted padding', () => {
    const [vector] = read('www_authenticate_unquoted_padding');
    const fields = ['token-type', 'token-key', 'max-age', 'token-challenge'].map((name) => [
      name,
      vector[`${name}-0`],
    ]);
    expect(parsed(vector)[0]).toEqual(Object.fromEntries(fields));
  });
});
