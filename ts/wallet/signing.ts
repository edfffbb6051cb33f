import { named, optionalInput, optionalString, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { messageBytes } from '../shared/modules/hasher.ts';
import { encoded, MAX_LABEL_LENGTH } from './arguments.ts';
import type { SigningKeyRecord } from './records.ts';
import type { Services } from './services.ts';
import type { AddSigningKeyOptions, SigningKeyInfo, WalletSignOptions } from './types.ts';

function describe({ keyId, label, scheme, publicKey, createdAt, secret }: SigningKeyRecord): SigningKeyInfo {
  secret.fill(0);
  return { keyId, label, scheme, publicKey, createdAt };
}

export async function addSigningKey(
  { db, worker }: Services,
  options: AddSigningKeyOptions,
): Promise<SigningKeyInfo> {
  const { label = '', key, scheme } = named('addSigningKey()', options, ['label', 'key', 'scheme']);
  string('label', label, MAX_LABEL_LENGTH);
  if (optionalString('scheme', scheme) !== undefined && key !== undefined)
    throw new PqveilError('invalid-argument', 'Pass key or scheme, not both: a key has its own scheme.');
  const given = key === undefined ? undefined : encoded('key', key);
  const made = await worker.call('sign', 'makeKey', given, scheme);
  const record = { ...made, label, createdAt: Date.now() };
  await db.write((tx) => tx.put('signingKeys', record));
  return describe(record);
}

export async function signingKeys({ db }: Services): Promise<SigningKeyInfo[]> {
  const records = await db.read((tx) => tx.all('signingKeys'));
  return records.map(describe).sort((a, b) => a.createdAt - b.createdAt);
}

export async function deleteSigningKey({ db }: Services, options: { keyId: string }): Promise<void> {
  const keyId = string('keyId', named('deleteSigningKey()', options, ['keyId']).keyId);
  await db.write((tx) => tx.delete('signingKeys', keyId));
}

export interface Signed {
  message: Uint8Array | Blob;
  context: Uint8Array;
  profile: WalletSignOptions['profile'];
}

/** What a signature covers, in copies that can be posted. */
export function signedPart({ message, context, profile }: Omit<WalletSignOptions, 'ring'>): Signed {
  if (profile !== undefined) string('profile', profile);
  return {
    message: message instanceof Blob ? message : new Uint8Array(messageBytes('message', message)),
    context: new Uint8Array(optionalInput('context', context)),
    profile,
  };
}

export async function sign(
  { db, worker }: Services,
  options: WalletSignOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { keyId, ring } = named('sign()', options, ['keyId', 'message', 'context', 'profile', 'ring']);
  const signed = signedPart(options);
  const members = ring === undefined ? undefined : encoded('ring', ring);
  const record = await db.read((tx) => tx.get('signingKeys', string('keyId', keyId)));
  if (!record)
    throw new PqveilError('not-found', 'This wallet has no signing key with that id. See signingKeys().');
  return worker.call('sign', 'sign', record.secret, signed, members).finally(() => record.secret.fill(0));
}
