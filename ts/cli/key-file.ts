/** Files that hold a key's text form, or a ring. */
import { IssuerPublicKey } from '../blind/index.ts';
import { HolderSecret } from '../credential/index.ts';
import { MemberKey, MemberPublicKey } from '../linkable/index.ts';
import { OprfKey } from '../oprf/index.ts';
import { Ring } from '../ring/index.ts';
import { SIGNATURE_MODULES } from '../shared/modules/scheme-table.ts';
import { type Signer, type Verifier, VerifyingKey } from '../sign/index.ts';
import { about, CommandError } from './errors.ts';
import {
  CLASSES,
  type IssuingKey,
  type IssuingPublicKey,
  isNamed,
  typeOfKey,
  typeOfText,
} from './issuer-keys.ts';
import { issuerFormat, signingFormat } from './key-format.ts';
import { type KeyClass, labelOf, offerKey, withoutFancyQuotes } from './key-text.ts';
import { readText } from './read.ts';
import { importSubpath, rowFor } from './signature-subpaths.ts';

export type Key =
  IssuingKey | IssuingPublicKey | HolderSecret | MemberKey | MemberPublicKey | OprfKey | Signer | Verifier;

export const isSigner = (key: Key): key is Signer => 'sign' in key;
export const isVerifier = (key: Key): key is Verifier => 'signatureLength' in key;

/** Every class of key. A subpath is imported only once those before it have declined. */
async function* keyClasses(text: string): AsyncGenerator<KeyClass<Key>> {
  if (labelOf(text).startsWith('holder-secret:')) yield HolderSecret;
  if (labelOf(text).endsWith(':linkable')) yield* [MemberKey, MemberPublicKey];
  const { Secret, Public } = CLASSES[typeOfText(text)];
  yield* [Secret, Public];
  for (const row of SIGNATURE_MODULES) {
    const subpath = await importSubpath(row);
    yield* [subpath.SigningKey, subpath.VerifyingKey];
  }
  yield OprfKey;
}

function whyNotAKey(text: string): string {
  if (text.trim() === '') return 'is empty.';
  // The first byte of an encoding is its format's version.
  if (['\x01', '\x02'].includes(text[0]))
    return "is binary. A key file holds the key's toText(), not its toBytes().";
  return 'is not a key that this version knows. A key begins with "pqveil:" and its kind.';
}

export async function parseKey(path: string, text: string): Promise<Key> {
  const key = await offerKey(path, text, keyClasses(text));
  if (key) return key;
  throw new CommandError('malformed', `${path} ${whyNotAKey(text)}`);
}

export const readKey = async (path: string) => parseKey(path, await readText(path));

export const parseRing = (path: string, text: string) =>
  about(path, () => Ring.fromText(withoutFancyQuotes(text)));

export const readRing = async (path: string) => parseRing(path, await readText(path));

function formatOf(publicKey: object) {
  if (publicKey instanceof IssuerPublicKey) return issuerFormat(publicKey);
  return publicKey instanceof VerifyingKey ? signingFormat(publicKey.scheme) : {};
}

/** All that is public about a key. */
export function describeKey(key: Key) {
  if (key instanceof OprfKey) return { type: 'oprf', secret: true, scheme: key.mode, keyId: key.keyId };
  if (key instanceof HolderSecret) return { type: 'holder', secret: true, issuer: key.issuer };
  const half = 'publicKey' in key ? key.publicKey : key;
  if (half instanceof MemberPublicKey)
    return { type: 'member', secret: half !== key, scheme: half.scheme, keyId: half.keyId };
  if (isNamed(half)) {
    const { scheme, keyId, name, schema } = half;
    return { type: typeOfKey(half), secret: half !== key, scheme, keyId, name, schema };
  }
  return {
    type: half instanceof IssuerPublicKey ? 'issuer' : rowFor(half).type,
    secret: half !== key,
    scheme: half.scheme,
    keyId: half.keyId,
    ...formatOf(half),
  };
}

export function wrongKey(path: string, key: Key, needed: string): CommandError {
  const { type, secret } = describeKey(key);
  const found = `a ${secret ? 'secret' : 'public'} ${type} key`;
  return new CommandError('wrong-kind', `${path} is ${found}. This needs ${needed}.`);
}
