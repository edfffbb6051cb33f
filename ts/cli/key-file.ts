/** Files that hold a key's text form, or a ring. */
import { IssuerKey, IssuerPublicKey } from '../blind/index.ts';
import * as kkw from '../kkw/index.ts';
import * as mayo from '../mayo/index.ts';
import { OprfKey } from '../oprf/index.ts';
import * as picnic from '../picnic/index.ts';
import { Ring } from '../ring/index.ts';
import { SigningKey, VerifyingKey } from '../sign/index.ts';
import { about, CommandError } from './errors.ts';
import { issuerFormat, signingFormat } from './key-format.ts';
import { readText } from './read.ts';

/** By the start of the text form. The first that matches reads it. */
const READERS = [
  ['issuer-secret-key:', IssuerKey],
  ['issuer-public-key:', IssuerPublicKey],
  ['secret-signing-key:mayo', mayo.SigningKey],
  ['verifying-key:mayo', mayo.VerifyingKey],
  ['secret-signing-key:picnic', picnic.SigningKey],
  ['verifying-key:picnic', picnic.VerifyingKey],
  ['secret-signing-key:kkw', kkw.SigningKey],
  ['verifying-key:kkw', kkw.VerifyingKey],
  ['secret-signing-key:', SigningKey],
  ['verifying-key:', VerifyingKey],
  ['oprf-secret-key:', OprfKey],
] as const;

export type Key = Awaited<ReturnType<(typeof READERS)[number][1]['fromText']>>;

const withoutComments = (text: string) => text.replace(/#.*/g, '');

/** Word processors and chat programs put these around a key. The library drops only straight quotes. */
const withoutFancyQuotes = (text: string) => text.replace(/[“”„‘’‚«»`]/g, '');

/** Without the line breaks and quotes that a key may be wrapped in. */
const bareText = (text: string) => withoutComments(text).replace(/[^\w:-]/g, '');

export const countKeys = (text: string) => withoutComments(text).split('pqveil:').length - 1;

function whyNotAKey(text: string): string {
  if (text.trim() === '') return 'is empty.';
  // The first byte of an encoding is its format's version.
  if (['\x01', '\x02'].includes(text[0]))
    return "is binary. A key file holds the key's toText(), not its toBytes().";
  return 'is not a key that this version knows. A key begins with "pqveil:" and its kind.';
}

export function parseKey(path: string, text: string): Promise<Key> {
  if (countKeys(text) > 1)
    throw new CommandError('wrong-kind', `${path} holds several keys. Give one, or pass a ring as --ring.`);
  const key = withoutFancyQuotes(withoutComments(text));
  const bare = bareText(text);
  const [, reader] = READERS.find(([start]) => bare.startsWith(`pqveil:${start}`)) ?? [];
  if (!reader) throw new CommandError('malformed', `${path} ${whyNotAKey(text)}`);
  return about<Key>(path, () => reader.fromText(key));
}

export const readKey = async (path: string) => parseKey(path, await readText(path));

export const parseRing = (path: string, text: string) =>
  about(path, () => Ring.fromText(withoutFancyQuotes(text)));

export const readRing = async (path: string) => parseRing(path, await readText(path));

function typeOf(publicKey: object): string {
  if (publicKey instanceof IssuerPublicKey) return 'issuer';
  if (publicKey instanceof mayo.VerifyingKey) return 'mayo';
  if (publicKey instanceof picnic.VerifyingKey) return 'picnic';
  return publicKey instanceof kkw.VerifyingKey ? 'kkw' : 'signing';
}

function formatOf(publicKey: object) {
  if (publicKey instanceof IssuerPublicKey) return issuerFormat(publicKey);
  return publicKey instanceof VerifyingKey ? signingFormat(publicKey.scheme) : {};
}

/** All that is public about a key. */
export function describeKey(key: Key) {
  if (key instanceof OprfKey) return { type: 'oprf', secret: true, scheme: key.mode, keyId: key.keyId };
  const half = 'publicKey' in key ? key.publicKey : key;
  return {
    type: typeOf(half),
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
