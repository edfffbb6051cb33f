import { createHash } from 'node:crypto';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';

export const PROFILES = ['fast', 'balanced', 'short'];
export const HEADER_BYTES = 3;
export const SIGN_SCHEMES = ['am2', 'am1'];
/** An `am2` public key's 155 trits, five to a byte. */
export const MEMBER_BYTES = 31;

export const signingKeys = (length, scheme) =>
  Promise.all(Array.from({ length }, () => SigningKey.generate({ scheme })));
export const ringOf = (keys) => Ring.from(keys.map((key) => key.publicKey));

/** Public keys whose secret keys nobody has, which are much cheaper to make. */
export async function strangers(count, scheme) {
  const model = (await SigningKey.generate({ scheme })).publicKey.toBytes();
  const [header, length] = [model.subarray(0, HEADER_BYTES), model.length - HEADER_BYTES];
  const stream = createHash('shake128', { outputLength: count * length }).digest();
  const trits = stream.map((byte) => byte % 243);
  const keys = [];
  for (let start = 0; start < trits.length; start += length) {
    keys.push(await VerifyingKey.fromBytes(Buffer.concat([header, trits.subarray(start, start + length)])));
  }
  return keys;
}

/** A ring of `size` that has `key` in it. */
export const ringAround = async (key, size) =>
  Ring.from([key.publicKey, ...(await strangers(size - 1, key.scheme))]);

/** Each scheme, and the folder of tests/compat that has its fixtures. */
export const SIGN_FIXTURES = [
  ['am1', 'v1'],
  ['am2', 'v2'],
];

/** What `sign(profile)` gives for each profile, by its name. */
export const byProfile = (sign) => Object.fromEntries(PROFILES.map((profile) => [profile, sign(profile)]));
