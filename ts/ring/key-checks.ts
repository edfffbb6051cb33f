/** Says exactly what is wrong with something that should be a key of `pqveil/sign`. */
import { invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { PublicKey, SecretKey } from '../shared/keys/keys.ts';
import { SigningKey, VerifyingKey } from '../sign/keys.ts';

function refuse(name: string, expected: string, value: unknown): PqveilError {
  if (value instanceof SigningKey) {
    return new PqveilError(
      'wrong-kind',
      `${name} is a secret key. Pass its publicKey, and keep the key private.`,
    );
  }
  if (value instanceof VerifyingKey) {
    return new PqveilError('wrong-kind', `${name} is a public key. Signing takes the SigningKey.`);
  }
  if (value instanceof PublicKey || value instanceof SecretKey) {
    return new PqveilError(
      'wrong-scheme',
      `${name} is a key of another scheme. Rings take keys of pqveil/sign.`,
    );
  }
  return invalid(name, `a ${expected} of pqveil/sign`, value);
}

export function verifyingKey(name: string, value: unknown): VerifyingKey {
  if (value instanceof VerifyingKey) return value;
  throw refuse(name, 'VerifyingKey', value);
}

export function signingKey(name: string, value: unknown): SigningKey {
  if (value instanceof SigningKey) return value;
  throw refuse(name, 'SigningKey', value);
}
