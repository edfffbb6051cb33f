/** Files that hold a key's text form, or a ring. */
import { IssuerPublicKey } from '../blind/index.ts';
import type { HolderSecret } from '../credential/index.ts';
import type { MemberKey, MemberPublicKey } from '../linkable/index.ts';
import type { OprfKey, OprfPublicKey } from '../oprf/index.ts';
import { Ring } from '../ring/index.ts';
import { nameOf } from '../shared/checks/opaque.ts';
import { SIGNATURE_MODULES } from '../shared/modules/scheme-table.ts';
import { type Signer, type Verifier, VerifyingKey } from '../sign/index.ts';
import { about, CommandError } from './errors.ts';
import {
  classesOf,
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
  | IssuingKey
  | IssuingPublicKey
  | HolderSecret
  | MemberKey
  | MemberPublicKey
  | OprfKey
  | OprfPublicKey
  | Signer
  | Verifier;

export const isSigner = (key: Key): key is Signer => 'sign' in key;
export const isVerifier = (key: Key): key is Verifier => 'signatureLength' in key;
// `instanceof` would have every command load these subpaths.
const isOprfKey = (key: Key): key is OprfKey => nameOf(key) === 'OprfKey';
const isOprfPublicKey = (key: Key): key is OprfPublicKey => 'scheme' in key && key.scheme === 'gold';
const isHolderSecret = (key: Key): key is HolderSecret => nameOf(key) === 'HolderSecret';
const isMember = (key: Key): key is MemberPublicKey => 'scheme' in key && key.scheme === 'linkable';

/** Every class of key. A subpath is imported only once those before it have declined. */
async function* keyClasses(text: string): AsyncGenerator<KeyClass<Key>> {
  if (labelOf(text).startsWith('holder-secret:')) yield (await import('../credential/index.ts')).HolderSecret;
  if (labelOf(text).startsWith('oprf-public-key:')) yield (await import('../oprf/index.ts')).OprfPublicKey;
  if (labelOf(text).endsWith(':linkable')) {
    const { MemberKey, MemberPublicKey } = await import('../linkable/index.ts');
    yield* [MemberKey, MemberPublicKey];
  }
  const { Secret, Public } = await classesOf(typeOfText(text));
  yield* [Secret, Public];
  for (const row of SIGNATURE_MODULES) {
    const subpath = await importSubpath(row);
    yield* [subpath.SigningKey, subpath.VerifyingKey];
  }
  yield (await import('../oprf/index.ts')).OprfKey;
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

/** The public key of a secret key that has one. */
export function publicHalf(key: Key) {
  if (isOprfKey(key) && key.mode !== 'gold') return undefined;
  return 'publicKey' in key ? key.publicKey : undefined;
}

/** All that is public about a key. */
export function describeKey(key: Key) {
  if (isOprfKey(key) || isOprfPublicKey(key))
    return { type: 'oprf', secret: isOprfKey(key), scheme: key.mode, keyId: key.keyId };
  if (isHolderSecret(key)) return { type: 'holder', secret: true, issuer: key.issuer };
  const half = 'publicKey' in key ? key.publicKey : key;
  if (isMember(half)) return { type: 'member', secret: half !== key, scheme: half.scheme, keyId: half.keyId };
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
