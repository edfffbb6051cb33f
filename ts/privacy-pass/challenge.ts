/** Challenges: their encoding, and how they are read from a header. */
import { anyBytes, count, encoding, invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { concat, fromBase64Url } from '../shared/modules/bytes.ts';
import { parsePrivateToken } from './auth-header.ts';
import { u16, WireReader } from './wire.ts';

/** What an origin asks for (RFC 9577, section 2.1). */
export interface TokenChallenge {
  /** For pqveil's schemes, one of `TOKEN_TYPES`. */
  tokenType: number;
  /** A host name, with a port unless that is 443. */
  issuerName: string;
  /** Empty or 32 bytes. Only tokens for an empty one can be stocked. */
  redemptionContext?: Uint8Array | undefined;
  /** The origins that accept the token. With none, any may. */
  originNames?: readonly string[] | undefined;
}

/** One challenge in a `WWW-Authenticate` header. */
export interface Challenge extends TokenChallenge {
  /** Empty or 32 bytes. */
  redemptionContext: Uint8Array;
  /** The origins that accept the token. With none, any may. */
  originNames: readonly string[];
  /** The encoded TokenChallenge, whose hash a token holds. */
  bytes: Uint8Array;
  /** The issuer's public key, if the origin named one. */
  tokenKey?: Uint8Array | undefined;
  /** For how many seconds the origin takes an answer. */
  maxAge?: number | undefined;
}

/** A host and perhaps a port. A scheme, a path, a user or a comma would make another name of it. */
const SERVER_NAME = /^(?:[\w.-]{1,253}|\[[\da-f:.]{2,45}\])(?::\d{1,5})?$/i;
export const MAX_ORIGINS = 64;
/** What any longer `max-age` is read as, in seconds. */
const MAX_AGE = 2 ** 31;

function serverName(name: string, value: unknown): string {
  const text = string(name, value);
  if (SERVER_NAME.test(text)) return text;
  throw new PqveilError(
    'invalid-argument',
    `${name} must be a host in ASCII, like "example.com:8443", with no scheme or path.`,
  );
}

/** Returns a copy. */
export function checkOriginNames(names: readonly string[]): string[] {
  if (!Array.isArray(names)) throw invalid('originNames', 'an array of host names', names);
  if (names.length > MAX_ORIGINS)
    throw new PqveilError('too-large', `originNames has more than ${MAX_ORIGINS} names.`);
  return Array.from(names, (name) => serverName('Each of originNames', name));
}

/** The spelling by which names are compared: a missing port means 443 (RFC 9577, section 2.1.1.1). */
export function normalName(name: string): string {
  return name
    .toLowerCase()
    .replace(/:(\d{1,5})$/, (_, port) => (Number(port) === 443 ? '' : `:${Number(port)}`));
}

/** The encoded TokenChallenge, as `tokenInput()` takes it. */
export function encodeChallenge(challenge: TokenChallenge): Uint8Array<ArrayBuffer> {
  named('encodeChallenge()', challenge, ['tokenType', 'issuerName', 'redemptionContext', 'originNames']);
  const { tokenType, issuerName, redemptionContext = new Uint8Array(), originNames = [] } = challenge;
  if (count('tokenType', tokenType, 0) > 0xffff)
    throw new PqveilError('invalid-argument', 'tokenType must fit in 16 bits.');
  if (![0, 32].includes(anyBytes('redemptionContext', redemptionContext).length)) {
    throw new PqveilError('invalid-argument', 'redemptionContext must be empty or have 32 bytes.');
  }
  const issuer = new TextEncoder().encode(serverName('issuerName', issuerName));
  const origins = new TextEncoder().encode(checkOriginNames(originNames).join(','));
  return concat([
    u16(tokenType),
    u16(issuer.length),
    issuer,
    [redemptionContext.length],
    redemptionContext,
    u16(origins.length),
    origins,
  ]);
}

/** Reads an encoded TokenChallenge, of any token type. */
export function decodeChallenge(encoded: Uint8Array): Challenge {
  const bytes = new Uint8Array(encoding('The challenge', encoded));
  const reader = new WireReader('token challenge', bytes);
  // A byte-order mark is kept, or two challenges with different bytes would read as one.
  const readName = () => new TextDecoder('utf-8', { ignoreBOM: true }).decode(reader.take(reader.integer(2)));
  const tokenType = reader.integer(2);
  const issuerName = readName();
  const redemptionContext = reader.take(reader.integer(1)).slice();
  const origins = readName();
  reader.end();
  if (issuerName === '') throw reader.malformed('names no issuer');
  if (![0, 32].includes(redemptionContext.length))
    throw reader.malformed('has a redemption context that is not 32 bytes');
  return { tokenType, issuerName, redemptionContext, originNames: origins ? origins.split(',') : [], bytes };
}

/** The challenges in a header, of any token type. Other schemes and malformed challenges are left out. */
export function parseChallenges(header: string | null): Challenge[] {
  return parsePrivateToken(string('The header', header ?? '')).flatMap((parameters) => {
    const [bytes, tokenKey] = ['challenge', 'token-key'].map((name) =>
      fromBase64Url(parameters.get(name) ?? '='),
    );
    const maxAge = /^\d+$/.test(parameters.get('max-age') ?? '')
      ? Math.min(Number(parameters.get('max-age')), MAX_AGE)
      : undefined;
    try {
      return bytes && tokenKey
        ? [{ ...decodeChallenge(bytes), tokenKey: tokenKey.length ? tokenKey : undefined, maxAge }]
        : [];
    } catch {
      // Origins send random challenges on purpose, to keep clients tolerant.
      return [];
    }
  });
}
