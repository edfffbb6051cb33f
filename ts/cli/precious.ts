/** Recognises the files whose loss costs a key or a deployment, by their contents, so under any name. */
import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';

/** Every such file shows what it is long before this. */
const HEAD_BYTES = 1 << 20;
/** No signature is this short, and no key's `toBytes()` is longer unless it holds a name. */
const MAX_BINARY_KEY_BYTES = 200;
/** The numbers are those of docs/formats.md. tests/cli/precious.test.js fails if a secret kind is missing. */
const BINARY_KEY_KINDS = [1, 8, 13, 25];
const STORED_SHARE_KIND = 22;
const SHARE_KINDS = [STORED_SHARE_KIND, 24];
const THRESHOLD_SCHEME = 108;
/** Those of pqveil/credential, and its kinds: issuers' keys, pending and finished credentials or balances, and holders' secrets. */
const CREDENTIAL_SCHEMES = [120, 121, 122, 123];
const CREDENTIAL_KINDS = [1, 5, 6, 27];

const SECRET_KEY = 'a secret key';
export const EXPORTED_KEYS = 'exported secret keys';

const SECRET_LABEL = /pqveil:[a-z-]{0,40}(?:secret|share)[a-z-]{0,40}:/;
/** With one of these go pseudonyms or money, so not even another key takes its place. */
const IRREPLACEABLE_LABEL =
  /pqveil:(?:holder-secret:|issuer-secret-key:(?:balance-|[\w-]{1,40}-credential:))/;

/** With one of these goes a place in every ring that lists it, and a poll's ring never changes. */
const MEMBER_LABEL = /pqveil:[a-z-]{0,40}secret[a-z-]{0,40}:linkable:/;

/** No header of any version is three characters of text, or starts with 0. */
const NOT_A_HEADER = /^(?:\0|[\t-\r -~]{3})/;

/** Also true of a key that is wrapped, damaged, commented out or of a newer kind. */
const hasLabel = (label: RegExp, text: string) =>
  [text, text.replace(/#.*/g, '')].some((form) => label.test(form.replace(/[^\w:-]/g, '')));

export const isStoredShare = ([, kind, scheme]: Uint8Array) =>
  kind === STORED_SHARE_KIND && scheme === THRESHOLD_SCHEME;

/** What these contents are, in words, if they are precious. */
export function preciousKind(data: string | Uint8Array): string | undefined {
  const bytes = Buffer.from(data);
  const [, kind, scheme] = bytes;
  if (!NOT_A_HEADER.test(bytes.toString('latin1', 0, 3))) {
    if (SHARE_KINDS.includes(kind) && scheme === THRESHOLD_SCHEME) return 'a share of a threshold key';
    if (CREDENTIAL_KINDS.includes(kind) && CREDENTIAL_SCHEMES.includes(scheme))
      return 'a binary secret of a credential or a balance';
    if (BINARY_KEY_KINDS.includes(kind) && bytes.length <= MAX_BINARY_KEY_BYTES) return 'a binary secret key';
  }
  // All that matters is ASCII, which this finds in UTF-16 and after a byte-order mark too.
  const text = bytes
    .toString('latin1')
    .replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '')
    .replaceAll('\0', '')
    .trim();
  if (text.includes('PRIVATE KEY-----')) return 'a private key for TLS';
  if (hasLabel(SECRET_LABEL, text)) return SECRET_KEY;
  if (text.startsWith('pqveil:')) return undefined;
  if (/^pqveil poll \d/m.test(text)) return 'a poll';
  if (/^pqveil-ballot:/m.test(text)) return 'ballots';
  if (/^[\da-f]{64}(?:\s+[\da-f]{64})*$/.test(text)) return EXPORTED_KEYS;
  if (/^[!-~]{16,256}$/.test(text)) return 'a credential or an id';
  if (text.includes('BEGIN CERTIFICATE-----')) return 'a certificate';
  if (text.startsWith('SQLite format 3')) return 'a database';
  const [, format] = /"format"\s*:\s*"(pqveil-[a-z-]{1,40})"/.exec(text) ?? [];
  return format && `a ${format} document`;
}

export function preciousKindAt(path: string): string | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    const bytes = head.subarray(0, readSync(file, head));
    const kind = preciousKind(bytes);
    if (kind !== SECRET_KEY) return kind;
    // `rotate` names a key by its id, so no other key can take its place.
    if (/^[\da-f]{64}\.key$/.test(basename(path))) return "a schedule's secret key";
    if (hasLabel(MEMBER_LABEL, bytes.toString('latin1'))) return "a member's secret key";
    return hasLabel(IRREPLACEABLE_LABEL, bytes.toString('latin1'))
      ? 'a secret of credentials or balances'
      : kind;
  } finally {
    closeSync(file);
  }
}
