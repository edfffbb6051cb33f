/** A holder's calls to an issuer or a seller, and which of their keys it trusts. */

import { normalName } from '../../privacy-pass/challenge.ts';
import { checkIssuer, type TrustedIssuer } from '../../privacy-pass/trusted-issuer.ts';
import { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
import { checkIsNotPage, headersOf, isRedirect, refusalOf, send } from '../../shared/http/client.ts';
import { cancelBody, type Fetch, readBody } from '../../shared/http/http.ts';
import { MAX_KEYS } from '../../shared/keys/schedule.ts';
import { isDigest } from '../checks.ts';
import type { NamedKey } from './keys.ts';
import {
  DEFAULT_PATHS,
  encodeFrame,
  type Fields,
  MAX_BALANCE_KEYS,
  MAX_MESSAGE_BYTES,
  MEDIA_TYPES,
  malformed,
  parseBytes,
  parseFields,
} from './wire.ts';

export interface Connection {
  fetch: Fetch;
  signal?: AbortSignal | undefined;
}

export interface ListedKey {
  keyId: string;
  notAfter: Date | undefined;
}

export type Reply = { offer: Fields & { id: string } } | { keyId: string; response: Uint8Array };

/** The refusals whose status alone does not tell them apart. */
const CODES: PqveilErrorCode[] = ['wrong-holder', 'wrong-key', 'invalid-request'];

function readListedKey(entry: unknown): ListedKey {
  const { keyId, notAfter }: Fields = Object(entry);
  const end = new Date(typeof notAfter === 'number' ? 1000 * notAfter : Number.NaN);
  if (!isDigest(keyId) || (notAfter !== undefined && Number.isNaN(end.getTime())))
    throw malformed('directory');
  return { keyId, notAfter: notAfter === undefined ? undefined : end };
}

export class DeskClient {
  readonly #issuer: ReturnType<typeof checkIssuer>;
  readonly #url: string;
  readonly #mostKeys: number;
  readonly #connection: Connection;

  constructor(issuer: TrustedIssuer, kind: keyof typeof DEFAULT_PATHS, connection: Connection) {
    this.#issuer = checkIssuer(issuer);
    const { origin, pathname } = this.#issuer.url;
    this.#url = origin + (pathname.replace(/\/$/, '') || DEFAULT_PATHS[kind]);
    this.#mostKeys = kind === 'balance' ? MAX_BALANCE_KEYS : MAX_KEYS;
    this.#connection = connection;
  }

  /** The keys in force, the newest first. */
  async directory(): Promise<[ListedKey, ...ListedKey[]]> {
    const { keys } = parseFields('directory', await this.#send(this.#url, { credentials: 'omit' }));
    if (!Array.isArray(keys) || keys.length === 0) throw malformed('directory');
    if (keys.length > this.#mostKeys) {
      const message = `The issuer lists more than ${this.#mostKeys} keys, with which it could tell users apart.`;
      throw new PqveilError('too-many-keys', message);
    }
    return [readListedKey(keys[0]), ...keys.slice(1).map(readListedKey)];
  }

  trusts({ keyId }: ListedKey): boolean {
    return this.#issuer.keyIds?.includes(keyId) ?? true;
  }

  async key<Key extends NamedKey>(
    listed: ListedKey,
    parse: (bytes: Uint8Array) => Promise<Key>,
  ): Promise<Key> {
    const { keyId } = listed;
    if (!this.trusts(listed))
      throw new PqveilError(
        'untrusted-key',
        `The issuer's key ${keyId} is not among keyIds. Add it if you trust it.`,
      );
    const key = await parse(await this.#send(`${this.#url}/keys/${keyId}`, { credentials: 'omit' }));
    if (key.keyId !== keyId)
      throw new PqveilError('untrusted-key', 'The issuer served another key than it lists.');
    // Under another's name, an issuer would learn the holder id that the user has there.
    if (normalName(key.name) !== this.#issuer.name) {
      const message = `The key is named ${JSON.stringify(key.name)}, and not ${this.#issuer.name}. Pass that name if it is right.`;
      throw new PqveilError('untrusted-key', message);
    }
    return key;
  }

  /** Only these carry the user's login. */
  async apply(fields: object, request?: Uint8Array): Promise<Reply> {
    const headers = headersOf(this.#issuer.headers);
    headers.set('content-type', MEDIA_TYPES.issuance);
    const init = {
      method: 'POST',
      headers,
      body: encodeFrame(fields, request),
      credentials: this.#issuer.credentials,
    };
    const { offer, keyId, response } = parseFields('reply', await this.#send(this.#url, init));
    if (isDigest(Object(offer).id)) return { offer: offer as Fields & { id: string } };
    if (!isDigest(keyId)) throw malformed('reply');
    return { keyId, response: parseBytes('reply', response) };
  }

  #send(url: string, init: RequestInit): Promise<Uint8Array> {
    const { fetch, signal } = this.#connection;
    // A redirect would take the login along, and a referrer would name the page that asks.
    return send(
      fetch,
      url,
      { ...init, redirect: 'manual', referrerPolicy: 'no-referrer', signal },
      async (response) => {
        if (isRedirect(response)) {
          cancelBody(response);
          throw new PqveilError(
            'http-error',
            'The issuer redirected the request. Check its URL, and any login.',
          );
        }
        if (!response.ok) throw await refusalOf(response, CODES);
        checkIsNotPage(response);
        return readBody(response, MAX_MESSAGE_BYTES);
      },
    );
  }
}
