// Values of a given size, and the shapes of input that recur.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { seal } from '../../dist/wallet/backup-format.js';

export const [KiB, MiB] = [1 << 10, 1 << 20];

export const zeros = (length) => new Uint8Array(length);
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** `start`, and then `unit` over and over. It is flat, so that no call is charged for joining it. */
export const text = (length, unit, start = '') =>
  Buffer.from(start.padEnd(length, unit), 'utf16le').toString('utf16le');

export function padded(bytes, length) {
  const longer = zeros(length);
  longer.set(bytes.subarray(0, length));
  return longer;
}

/** Bytes of up to 1 MiB, such as a context. `prepare()` gives the call that takes them. */
export const shortInput = (name, prepare, changes) => ({
  name,
  usual: 100,
  limit: MiB,
  async prepare(size) {
    const [call, bytes] = [await prepare(), zeros(size)];
    return () => call(bytes);
  },
  ...changes,
});

/** An encoding with zeros after it. `prepare()` gives a valid one and the call that takes it. */
export const overlong = (name, prepare, changes) => ({
  name,
  usual: 16 * KiB,
  limit: 2 * MiB,
  within: ['malformed'],
  async prepare(size) {
    const [valid, call] = await prepare();
    const bytes = padded(valid, size);
    return () => call(bytes);
  },
  ...changes,
});

/** The same for what a `verify()` takes. */
export const overlongProof = (name, prepare, changes) =>
  overlong(name, prepare, { within: ['false'], beyond: 'false', ...changes });

/** A signer's key and strangers', which need no secret. */
export async function members(size) {
  const key = await SigningKey.generate();
  const strangers = times(size - 1, (index) => {
    const bytes = key.publicKey.toBytes();
    bytes.set([index % 243, (index / 243) % 243, index / 243 ** 2, (bytes[6] + 1) % 243], 3);
    return VerifyingKey.fromBytes(bytes);
  });
  return { key, keys: [key.publicKey, ...(await Promise.all(strangers))] };
}

const NO_CONTENTS = {
  createdAt: 1,
  leftOut: { pending: 0, unshown: 0 },
  issuers: [],
  issuerKeys: [],
  credentials: [],
  signingKeys: [],
};
/** A backup with one empty id in it, and the bytes that each further id of 64 digits adds. */
const [FIXED_BYTES, ID_BYTES] = [98 + JSON.stringify({ ...NO_CONTENTS, spent: [''] }).length, 67];

/** Gives the call that seals a backup of exactly `size` bytes, which are the ids of spent tokens. */
export function backupOf(size) {
  const room = size - FIXED_BYTES;
  const ids = times(Math.floor(room / ID_BYTES), (index) => index.toString(16).padStart(64, '0'));
  const spent = [...ids, 'a'.repeat(room % ID_BYTES)];
  return (passphrase) => seal({ ...NO_CONTENTS, spent }, passphrase);
}

export function temporaryPath(name) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-limits-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return join(folder, name);
}
