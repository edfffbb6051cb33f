/** Checks the keys that a ring is given, and says exactly what is wrong with any other value. */
import { invalid } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';
import { nameOf } from '../checks/opaque.ts';
import { PublicKey, SecretKey } from '../keys/keys.ts';

/** A class, and its name, which a minifier would change. */
type Named<K> = readonly [Key: abstract new (...parts: never[]) => K, name: string];

/** The keys that one subpath's rings take. */
export interface RingKeys<Public, Secret> {
  /** The subpath of the rings. */
  rings: string;
  /** The subpath of both classes of key. */
  subpath: string;
  publicKey: Named<Public>;
  secretKey: Named<Secret>;
  maxMembers: number;
}

/** The subpath of each class of ring, and of the rings that take each scheme's keys. */
const HOMES: Record<string, string> = {
  Ring: 'pqveil/ring',
  LinkableRing: 'pqveil/linkable',
  am1: 'pqveil/ring',
  am2: 'pqveil/ring',
  linkable: 'pqveil/linkable',
};

function refuse(keys: RingKeys<object, object>, name: string, expected: string, value: unknown): PqveilError {
  if (value instanceof keys.secretKey[0]) {
    return new PqveilError(
      'wrong-kind',
      `${name} is a secret key. Pass its publicKey, and keep the key private.`,
    );
  }
  if (value instanceof keys.publicKey[0]) {
    return new PqveilError('wrong-kind', `${name} is a public key. Signing takes the ${expected}.`);
  }
  if (value instanceof PublicKey || value instanceof SecretKey) {
    const home = HOMES[Reflect.get(value, 'scheme')];
    return new PqveilError(
      'wrong-scheme',
      `${name} is a key of another scheme. ${home ? `Use it with ${home}. ` : ''}These rings take keys of ${keys.subpath}.`,
    );
  }
  return invalid(name, `a ${expected} of ${keys.subpath}`, value);
}

export function memberOf<K extends object>(keys: RingKeys<K, object>, name: string, value: unknown): K {
  if (value instanceof keys.publicKey[0]) return value;
  throw refuse(keys, name, keys.publicKey[1], value);
}

export function signerOf<K extends object>(keys: RingKeys<object, K>, value: unknown): K {
  if (value instanceof keys.secretKey[0]) return value;
  throw refuse(keys, 'key', keys.secretKey[1], value);
}

/** The encoding of each of a caller's `members`. */
export function* encodeMembers(
  keys: RingKeys<{ toBytes(): Uint8Array }, object>,
  members: Iterable<unknown>,
): Generator<Uint8Array> {
  if (typeof members === 'string' || !(Symbol.iterator in Object(members))) {
    const home = HOMES[nameOf(Object(members))];
    if (home && home !== keys.rings)
      throw new PqveilError('wrong-scheme', `The members are a ring of another scheme. Use it with ${home}.`);
    throw invalid('The members', 'an array of keys (fromText() reads a file)', members);
  }
  const checkSize = (size: number) => {
    if (size <= keys.maxMembers) return;
    const limit = keys.maxMembers.toLocaleString('en');
    throw new PqveilError(
      'too-large',
      `The ring has more than ${limit} members, the limit. Use a smaller one.`,
    );
  };
  if (Array.isArray(members)) checkSize(members.length);
  let index = 0;
  for (const member of members) {
    checkSize(index + 1);
    yield memberOf(keys, `The member at index ${index++}`, member).toBytes();
  }
}
