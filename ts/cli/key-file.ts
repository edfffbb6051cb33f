/** Files that hold a key's text form, or a ring. */
import { IssuerKey, IssuerPublicKey } from '../blind/index.ts';
import { OprfKey } from '../oprf/index.ts';
import { Ring } from '../ring/index.ts';
import { SIGNATURE_MODULES } from '../shared/modules/scheme-table.ts';
import { PqveilError, type Signer, type Verifier, VerifyingKey } from '../sign/index.ts';
import { about, CommandError } from './errors.ts';
import { issuerFormat, signingFormat } from './key-format.ts';
import { readText } from './read.ts';
import { importSubpath, rowFor } from './signature-subpaths.ts';

export type Key = IssuerKey | IssuerPublicKey | OprfKey | Signer | Verifier;

export const isSigner = (key: Key): key is Signer => 'sign' in key;
export const isVerifier = (key: Key): key is Verifier => 'signatureLength' in key;

/** Every class of key. A subpath is imported only once those before it have declined. */
async function* keyClasses(): AsyncGenerator<{ fromText(text: string): Promise<Key> }> {
  yield* [IssuerKey, IssuerPublicKey];
  for (const row of SIGNATURE_MODULES) {
    const subpath = await importSubpath(row);
    yield* [subpath.SigningKey, subpath.VerifyingKey];
  }
  yield OprfKey;
}

const withoutComments = (text: string) => text.replace(/#.*/g, '');

/** Word processors and chat programs put these around a key. The library drops only straight quotes. */
const withoutFancyQuotes = (text: string) => text.replace(/[“”„‘’‚«»`]/g, '');

export const countKeys = (text: string) => withoutComments(text).split('pqveil:').length - 1;

function whyNotAKey(text: string): string {
  if (text.trim() === '') return 'is empty.';
  // The first byte of an encoding is its format's version.
  if (['\x01', '\x02'].includes(text[0]))
    return "is binary. A key file holds the key's toText(), not its toBytes().";
  return 'is not a key that this version knows. A key begins with "pqveil:" and its kind.';
}

/** Offers the text to each class in turn, since a class says when a key is another's. */
export async function parseKey(path: string, text: string): Promise<Key> {
  if (countKeys(text) > 1)
    throw new CommandError('wrong-kind', `${path} holds several keys. Give one, or pass a ring as --ring.`);
  const key = withoutFancyQuotes(withoutComments(text));
  for await (const keyClass of keyClasses()) {
    try {
      return await keyClass.fromText(key);
    } catch (error) {
      if (!(error instanceof PqveilError)) throw error;
      if (error.code === 'wrong-kind' || error.code === 'wrong-scheme') continue;
      if (countKeys(text) === 0 && ['malformed', 'truncated', 'too-large'].includes(error.code)) break;
      // Damaged text stops the first class, whose name for it would be a guess.
      throw new CommandError(
        error.code,
        `${path}: ${error.message.replace(/^The [\w' ]*?key\b/, 'The key')}`,
      );
    }
  }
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
  const half = 'publicKey' in key ? key.publicKey : key;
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
