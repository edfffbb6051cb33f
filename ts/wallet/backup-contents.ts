/** What a backup encrypts: JSON, in which bytes are base64url. */
import { MAX_ORIGINS } from '../privacy-pass/challenge.ts';
import { MAX_KEYS } from '../privacy-pass/rotation.ts';
import { MAX_ENCODING_BYTES } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { toBase64Url } from '../shared/modules/bytes.ts';
import { SIGN_SCHEMES } from '../shared/modules/scheme-table.ts';
import { MAX_ISSUER_LENGTH, MAX_LABEL_LENGTH } from './arguments.ts';
import type { CardContents } from './cards/backup.ts';
import { readCards } from './cards/backup-contents.ts';
import { type MemberContents, readMembers } from './members/backup.ts';
import { issuerKeyFromVersion1, signingKeyFromVersion1 } from './migration.ts';
import { bytes, fields, list, oneOf, optional, type Reader, refuse, text, upTo, whole } from './readers.ts';
import {
  type CredentialRecord,
  type IssuerKeyRecord,
  type IssuerRecord,
  type SigningKeyRecord,
  shelfName,
} from './records.ts';
import type { KeyInfo, LeftOut } from './types.ts';

export interface Contents extends CardContents, MemberContents {
  createdAt: number;
  leftOut: LeftOut;
  issuers: IssuerRecord[];
  issuerKeys: IssuerKeyRecord[];
  credentials: CredentialRecord[];
  /** Ids whose key is not known, as in all of version 1. */
  spent: string[];
  spentByKey: { keyId: string; ids: string[] }[];
  signingKeys: SigningKeyRecord[];
}

type Version = 1 | 2;

const size: Reader<number> = (value) => (whole(value) > MAX_ENCODING_BYTES ? refuse() : whole(value));

function issuerKey(version: Version): Reader<IssuerKeyRecord> {
  const shared = {
    keyId: text,
    scheme: text as Reader<KeyInfo['scheme']>,
    text,
    sizes: fields({ request: size, response: size, token: size }),
  };
  if (version === 1) return (value) => issuerKeyFromVersion1(fields(shared)(value));
  return fields({
    ...shared,
    format: oneOf(1, 2),
    tracing: oneOf(true, false),
    expiresAt: optional(whole),
    place: optional(whole),
    notAfter: optional(whole),
  });
}

function signingKey(version: Version): Reader<SigningKeyRecord> {
  const shared = {
    keyId: text,
    label: upTo(MAX_LABEL_LENGTH, text),
    publicKey: text,
    createdAt: whole,
    secret: bytes,
  };
  if (version === 1) return (value) => signingKeyFromVersion1(fields(shared)(value));
  return fields({ ...shared, scheme: oneOf(...SIGN_SCHEMES) });
}

function read(json: unknown, version: Version): Contents {
  const issuer = upTo(MAX_ISSUER_LENGTH, text);
  const contents = fields({
    createdAt: whole,
    leftOut: fields({ pending: whole, unshown: whole }),
    issuers: list(fields({ issuer, url: optional(text), keyIds: upTo(MAX_KEYS, list(text)) })),
    issuerKeys: list(issuerKey(version)),
    credentials: list(
      fields({
        id: text,
        kind: oneOf('privacy-pass', 'blind'),
        issuer,
        keyId: text,
        originNames: upTo(MAX_ORIGINS, list(text)),
        status: oneOf('pending', 'ready', 'taken'),
        state: bytes,
        taken: optional(fields({ at: whole, context: bytes })),
      }),
    ),
    spent: list(text),
    spentByKey: (value = []) => list(fields({ keyId: text, ids: list(text) }))(value),
    signingKeys: list(signingKey(version)),
  })(json);
  const { issuers, issuerKeys, credentials } = contents;
  const known = new Set(issuerKeys.map(({ keyId }) => keyId));
  const isWhole =
    issuers.every(({ keyIds }) => keyIds.length > 0 && keyIds.every((keyId) => known.has(keyId))) &&
    credentials.every(({ keyId, status, taken }) => known.has(keyId) && (status === 'taken') === !!taken);
  if (!isWhole) refuse();
  return {
    ...contents,
    ...readCards(json),
    ...readMembers(json),
    credentials: credentials.map((record) => ({ ...record, shelf: shelfName(record) })),
  };
}

export function encodeContents(contents: Contents): Uint8Array<ArrayBuffer> {
  const json = JSON.stringify(contents, (name, value) => {
    // These mean something only in the database that they come from.
    if (name === 'shelf') return undefined;
    if (name === 'taken' && value) return { at: value.at, context: value.context };
    if (typeof value === 'bigint') return { bigint: String(value) };
    return value instanceof Uint8Array ? toBase64Url(value) : value;
  });
  return new TextEncoder().encode(json);
}

export function decodeContents(plain: Uint8Array, version: Version): Contents {
  try {
    return read(JSON.parse(new TextDecoder().decode(plain)), version);
  } catch {
    // The cause is left out, since it may quote a secret.
    throw new PqveilError(
      'malformed',
      'The backup decrypts, but does not hold a wallet. Use another backup.',
    );
  }
}
