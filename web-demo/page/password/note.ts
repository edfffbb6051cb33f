// Encrypts a note under a stretched OPRF output. The result is the pinned key, the salt, the nonce and the ciphertext.
import { OprfPublicKey } from 'pqveil/oprf';
import { fromBase64, toBase64 } from '../bytes.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const PUBLIC_KEY_BYTES = 35;
const SALT_BYTES = 16;
const HEADER_BYTES = SALT_BYTES + 12;
const TAG_BYTES = 16;
/** Whoever steals the server's key can guess offline, and then only this slows them. */
const ITERATIONS = 600_000;

async function stretch(output: Bytes, header: Bytes) {
  const material = await crypto.subtle.importKey('raw', output, 'PBKDF2', false, ['deriveKey']);
  const key = await crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt: header.subarray(0, SALT_BYTES), iterations: ITERATIONS },
    material,
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
  return { key, cipher: { name: 'AES-GCM', iv: header.subarray(SALT_BYTES, HEADER_BYTES) } };
}

/** The note carries the key that it was locked under, so the pin goes wherever the note does. */
export async function encryptNote(publicKey: OprfPublicKey, output: Bytes, note: string): Promise<string> {
  const header = crypto.getRandomValues(new Uint8Array(HEADER_BYTES));
  const { key, cipher } = await stretch(output, header);
  const ciphertext = await crypto.subtle.encrypt(cipher, key, new TextEncoder().encode(note));
  return toBase64(Uint8Array.from([...publicKey.toBytes(), ...header, ...new Uint8Array(ciphertext)]));
}

/** Nothing if the text cannot be an encrypted note. */
export async function parseEncrypted(
  text: string,
): Promise<{ publicKey: OprfPublicKey; sealed: Bytes } | undefined> {
  try {
    const bytes = new Uint8Array(fromBase64(text));
    const sealed = bytes.subarray(PUBLIC_KEY_BYTES);
    if (sealed.length < HEADER_BYTES + TAG_BYTES) return undefined;
    return { publicKey: await OprfPublicKey.fromBytes(bytes.subarray(0, PUBLIC_KEY_BYTES)), sealed };
  } catch {
    return undefined;
  }
}

/** Nothing if the output is another, or the note was altered. */
export async function decryptNote(output: Bytes, encrypted: Bytes): Promise<string | undefined> {
  const { key, cipher } = await stretch(output, encrypted);
  return crypto.subtle.decrypt(cipher, key, encrypted.subarray(HEADER_BYTES)).then(
    (note) => new TextDecoder().decode(note),
    () => undefined,
  );
}
