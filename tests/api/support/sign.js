import { createHash } from 'node:crypto';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';

export const PROFILES = ['fast', 'balanced', 'short'];
export const HEADER_BYTES = 3;
/** A public key's 135 trits, five to a byte. */
export const MEMBER_BYTES = 27;

export const signingKeys = (length) => Promise.all(Array.from({ length }, () => SigningKey.generate()));
export const ringOf = (keys) => Ring.from(keys.map((key) => key.publicKey));

/** Public keys whose secret keys nobody has, which are much cheaper to make. */
export async function strangers(count) {
  const header = (await SigningKey.generate()).publicKey.toBytes().subarray(0, HEADER_BYTES);
  const stream = createHash('shake128', { outputLength: count * MEMBER_BYTES }).digest();
  const trits = stream.map((byte) => byte % 243);
  const keys = [];
  for (let start = 0; start < trits.length; start += MEMBER_BYTES) {
    keys.push(
      await VerifyingKey.fromBytes(Buffer.concat([header, trits.subarray(start, start + MEMBER_BYTES)])),
    );
  }
  return keys;
}

/** A ring of `size` that has `key` in it. */
export const ringAround = async (key, size) => Ring.from([key.publicKey, ...(await strangers(size - 1))]);
