/**
 * A server's anonymous sessions. A pass holds its own end and facts, and the store holds only its hash. So there is no
 * secret to share between processes, and a copy of the database opens nothing.
 */
import type { Records } from '../credential/records.ts';
import { atMost, invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { mayClimb } from '../shared/http/path-readings.ts';
import { fromBase64Url, toBase64Url, toHex } from '../shared/modules/bytes.ts';
import { type Place, Uses } from './uses.ts';
import { COOKIE_PREFIX, isUnder, LONGEST_SESSION_SECONDS, type Pass } from './wire.ts';

/** What one token or showing buys beside its own request. The site can link all requests of a session. */
export interface SessionOptions {
  /** For how many seconds it lasts, however much it is used. The default is 300, and the most 3,600. */
  maxAge?: number | undefined;
  /** How many more requests it admits, from whoever has a copy. The default is 100, and the most 100,000. */
  maxRequests?: number | undefined;
  /** The path that it covers, with those below. A function can give each article its own. The default is `/`. */
  path?: string | ((request: Request) => string) | undefined;
}

const MAX_REQUESTS = 100_000;
/** Leaves room for a response's other headers within the 4 KiB that nginx allows. */
const MAX_PASS_LENGTH = 2048;
const MAX_PATH_LENGTH = 256;
/** Each costs a look-up. A browser has a second only if another host of the site has set it. */
const MAX_TRIED = 2;
const HOUR_MS = 3_600_000;
const PASS = /^(\d{10})\.[\w-]{32}\.([\w-]+)$/;

const unpadded = (bytes: Uint8Array) => toBase64Url(bytes).replaceAll('=', '');

async function digestOf(...parts: unknown[]): Promise<Uint8Array> {
  const spelled = new TextEncoder().encode(JSON.stringify(['pqveil-session-1', ...parts]));
  return new Uint8Array(await crypto.subtle.digest('SHA-256', spelled));
}

function checkPath(name: string, path: unknown): string {
  if (typeof path === 'string' && /^\/[!-~]*$/.test(path)) return path;
  throw invalid(name, 'a path as a URL spells it, like "/articles"', path);
}

export class Sessions {
  readonly #records: Records;
  readonly #uses: Uses;
  readonly #seconds: number;
  readonly #requests: number;
  readonly #pathOf: (request: Request) => string;

  constructor(options: SessionOptions, store: unknown) {
    const given = named('session', options, ['maxAge', 'maxRequests', 'path']);
    const { maxAge = 300, maxRequests = 100, path = '/' } = given;
    this.#seconds = atMost('session.maxAge', maxAge, LONGEST_SESSION_SECONDS);
    this.#requests = atMost('session.maxRequests', maxRequests, MAX_REQUESTS);
    if (typeof path !== 'function') checkPath('session.path', path);
    this.#pathOf = (request) =>
      typeof path === 'function' ? checkPath('The result of session.path()', path(request)) : path;
    this.#records = store as Records;
    if (typeof this.#records.record !== 'function' || typeof this.#records.lookUp !== 'function') {
      const message = 'Sessions need a store with record() and lookUp(), such as SqliteSpentTokens.';
      throw new PqveilError('invalid-argument', message);
    }
    this.#uses = new Uses(this.#records, this.#requests);
  }

  /** `undefined` if no session can cover the request. `terms` is what was asked of the one who paid. */
  async #scopeOf(request: Request, terms: unknown) {
    const path = this.#pathOf(request);
    const { pathname } = new URL(request.url);
    if (path.length > MAX_PATH_LENGTH || !isUnder(pathname, path)) return undefined;
    if (path !== '/' && mayClimb(pathname)) return undefined;
    const scope = toHex(await digestOf('scope', terms, path, this.#seconds, this.#requests));
    return { path, scope, name: COOKIE_PREFIX + scope.slice(0, 12) };
  }

  /** The sessions that end in one hour share a space, which the store drops whole. */
  async #placeOf(scope: string, value: string, endsAt: number): Promise<Place> {
    const hour = Math.ceil((1000 * endsAt) / HOUR_MS);
    const [space, key] = await Promise.all([digestOf('space', hour), digestOf('pass', scope, value)]);
    return { space: toHex(space), key, expiresAt: new Date(hour * HOUR_MS) };
  }

  /** Starts a session for a request that has paid. `facts` are JSON, and come back from `resume()`. */
  async open(request: Request, terms: unknown, facts: unknown): Promise<Pass | undefined> {
    const scoped = await this.#scopeOf(request, terms);
    if (!scoped) return undefined;
    const endsAt = Math.ceil(Date.now() / 1000) + this.#seconds;
    const random = crypto.getRandomValues(new Uint8Array(24));
    const value = [endsAt, unpadded(random), unpadded(new TextEncoder().encode(JSON.stringify(facts)))].join(
      '.',
    );
    if (value.length > MAX_PASS_LENGTH)
      throw new PqveilError(
        'too-large',
        "What was disclosed does not fit in a session's cookie. Disclose less.",
      );
    await this.#records.record({
      ...(await this.#placeOf(scoped.scope, value, endsAt)),
      value: new Uint8Array(1),
    });
    return { pair: `${scoped.name}=${value}`, path: scoped.path, seconds: this.#seconds };
  }

  /** Counts a request against its session, and gives that session's facts. `passes` is spelled as `Cookie` is. */
  async resume<Facts>(
    request: Request,
    passes: string,
    terms: unknown,
    isStillGood: (facts: Facts) => boolean,
  ): Promise<Facts | undefined> {
    const scoped = passes.includes(COOKIE_PREFIX) && (await this.#scopeOf(request, terms));
    if (!scoped) return undefined;
    const values = passes
      .split(/[;,]\s*/)
      .filter((pair) => pair.startsWith(`${scoped.name}=`))
      .map((pair) => pair.slice(scoped.name.length + 1));
    for (const value of values.slice(0, MAX_TRIED)) {
      const [, endsAt, spelled = ''] = (value.length <= MAX_PASS_LENGTH && PASS.exec(value)) || [];
      if (!(1000 * Number(endsAt) > Date.now())) continue;
      const place = await this.#placeOf(scoped.scope, value, Number(endsAt));
      if (!(await this.#records.lookUp({ space: place.space, key: place.key }))) continue;
      const facts: Facts = JSON.parse(new TextDecoder().decode(fromBase64Url(spelled)));
      if (isStillGood(facts) && (await this.#uses.take(place))) return facts;
    }
    return undefined;
  }
}
