/** A backup's envelope: a header, AES-256-GCM under a key from PBKDF2, and a checksum. See docs/formats/wallet.md. */
import { utf8 } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { randomBytes, wiping } from '../shared/keys/secret.ts';
import { concat, equal } from '../shared/modules/bytes.ts';
import { type Contents, decodeContents, encodeContents } from './backup-contents.ts';

export const MAX_BACKUP_BYTES = 32 << 20;

const MAGIC = 'pqveil-backup';
const VERSION = 2;
/** Where each field of the header starts. */
const AT = { version: 13, iterations: 14, length: 18, salt: 22, nonce: 38, end: 50 };
const TAG_BYTES = 16;
const CHECKSUM_BYTES = 32;
export const MAX_CONTENTS_BYTES = MAX_BACKUP_BYTES - AT.end - TAG_BYTES - CHECKSUM_BYTES;
/** OWASP's figure for PBKDF2-HMAC-SHA256. */
const ITERATIONS = 600_000;
/** What a reader accepts. The upper bound keeps a file from costing hours. */
const ITERATION_BOUNDS = { least: 600_000, most: 10_000_000 };

type Bytes = Uint8Array<ArrayBuffer>;

async function checksum(bytes: Bytes): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
}

async function crypt(
  use: 'encrypt' | 'decrypt',
  header: Bytes,
  passphrase: string,
  data: Bytes,
): Promise<Bytes> {
  // Keyboards differ in how they compose accents.
  const secret = utf8('passphrase', passphrase.normalize('NFC')) as Bytes;
  const iterations = new DataView(header.buffer).getUint32(AT.iterations);
  const key = await crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt: header.slice(AT.salt, AT.nonce), iterations },
    await crypto.subtle
      .importKey('raw', secret, 'PBKDF2', false, ['deriveKey'])
      .finally(() => secret.fill(0)),
    { name: 'AES-GCM', length: 256 },
    false,
    [use],
  );
  const algorithm = { name: 'AES-GCM', iv: header.slice(AT.nonce), additionalData: header };
  return new Uint8Array(await crypto.subtle[use](algorithm, key, data));
}

export async function seal(contents: Contents, passphrase: string): Promise<Bytes> {
  const plain = encodeContents(contents);
  const length = AT.end + plain.length + TAG_BYTES + CHECKSUM_BYTES;
  if (length > MAX_BACKUP_BYTES) {
    const message = `The backup would be past the limit of ${MAX_BACKUP_BYTES} bytes. Discard some credentials.`;
    throw new PqveilError('too-large', message);
  }
  const header = concat([utf8('magic', MAGIC), [VERSION], new Uint8Array(8), randomBytes(AT.end - AT.salt)]);
  const view = new DataView(header.buffer);
  view.setUint32(AT.iterations, ITERATIONS);
  view.setUint32(AT.length, length);
  const sealed = concat([
    header,
    await crypt('encrypt', header, passphrase, plain).finally(() => plain.fill(0)),
  ]);
  return concat([sealed, await checksum(sealed)]);
}

/** Checks all that needs no passphrase. The checksum is what tells damage from a wrong passphrase. */
async function checkEnvelope(bytes: Bytes): Promise<void> {
  const truncated = new PqveilError('truncated', 'The backup is cut short. Copy the whole file again.');
  const damaged = new PqveilError('malformed', 'The backup is damaged. Use another copy.');
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, AT.version))))
    throw new PqveilError(
      'wrong-kind',
      "This is not a pqveil wallet's backup. Choose a file made by backup().",
    );
  if ((bytes[AT.version] ?? 0) > VERSION)
    throw new PqveilError(
      'unsupported-version',
      'A newer release of pqveil made this backup. Upgrade to read it.',
    );
  if (bytes.length < AT.end + TAG_BYTES + CHECKSUM_BYTES) throw truncated;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const length = view.getUint32(AT.length);
  if (bytes.length < length) throw truncated;
  const iterations = view.getUint32(AT.iterations);
  const isIntact =
    bytes.length === length &&
    bytes[AT.version] !== 0 &&
    iterations >= ITERATION_BOUNDS.least &&
    iterations <= ITERATION_BOUNDS.most &&
    equal(await checksum(bytes.subarray(0, -CHECKSUM_BYTES)), bytes.subarray(-CHECKSUM_BYTES));
  if (!isIntact) throw damaged;
}

export async function unseal(bytes: Bytes, passphrase: string): Promise<Contents> {
  await checkEnvelope(bytes);
  const body = bytes.subarray(AT.end, -CHECKSUM_BYTES);
  const plain = await crypt('decrypt', bytes.slice(0, AT.end), passphrase, body).catch((error: Error) => {
    if (error.name !== 'OperationError') throw error;
    throw new PqveilError(
      'wrong-passphrase',
      'The passphrase does not open this backup. Check it and try again.',
    );
  });
  return wiping(plain, () => decodeContents(plain, bytes[AT.version] as 1 | 2));
}
