import { SessionJar } from '../session/jar.ts';
import { atMost, flag, invalid, named, optionalFunction, settingsList } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Fetch } from '../shared/http/http.ts';
import { Call } from './call.ts';
import { KnownChallenges } from './known-challenges.ts';
import { Payer, type TakeOptions, type TokenSource } from './payer.ts';
import { readRequest } from './site-request.ts';
import { Stock } from './stock.ts';
import type { Transport } from './transport.ts';
import type { TrustedIssuer } from './trusted-issuer.ts';

export type { TakeOptions, TokenSource };

/** What `createClient()` takes. */
export interface ClientOptions {
  /** The issuers to get tokens from when they are needed. */
  issuers?: readonly TrustedIssuer[] | undefined;
  /** Asked before the issuers are. */
  tokens?: TokenSource | undefined;
  /** How many tokens to get at once, and keep in memory. More hide better when each was issued. The default is 10. */
  batchSize?: number | undefined;
  /** The default is a header for tokens that fit in one, and otherwise the body. */
  transport?: Transport | undefined;
  /** Whether to hold the sessions that sites offer. They save tokens, and a site can link the requests of each. */
  sessions?: boolean | undefined;
  /** Whether a path that has just taken a token gets the next one without a challenge. The default is `true`. */
  sendAtOnce?: boolean | undefined;
  /** Makes every request, so a proxy belongs here and not in one call's options. The default is the global one. */
  fetch?: typeof fetch | undefined;
}

/** Every request of a batch is made, and held in memory, before the issuer can refuse it. */
const MAX_BATCH_SIZE = 10_000;

/**
 * A `fetch` that answers Privacy Pass challenges. When it has no token to give, it returns the 401. It sends the site no
 * cookies or referrer, and uses no cache, unless a call's options ask.
 */
export function createClient(options: ClientOptions): typeof fetch {
  const {
    issuers = [],
    tokens,
    batchSize = 10,
    transport,
    sendAtOnce = true,
  } = named('createClient()', options, [
    'issuers',
    'tokens',
    'batchSize',
    'transport',
    'sessions',
    'sendAtOnce',
    'fetch',
  ]);
  const inner = optionalFunction('fetch', options.fetch) ?? fetch;
  if (!Array.isArray(issuers)) throw invalid('issuers', 'an array of { url, keyIds }', issuers);
  if (tokens !== undefined && typeof tokens?.takeToken !== 'function')
    throw invalid('tokens', 'a wallet or another token source', tokens);
  if (![undefined, 'header', 'body'].includes(transport))
    throw new PqveilError('invalid-argument', 'transport must be "header" or "body".');
  atMost('batchSize', batchSize, MAX_BATCH_SIZE);
  const stocks = settingsList('issuers', issuers).map(
    (issuer) => new Stock(issuer, inner as Fetch, batchSize),
  );
  if (!tokens && stocks.length === 0)
    throw new PqveilError('invalid-argument', 'createClient() needs issuers or tokens.');

  const client = {
    fetch: inner,
    transport,
    payer: new Payer(tokens, stocks),
    known: flag('sendAtOnce', sendAtOnce) ? new KnownChallenges() : undefined,
    jar: flag('sessions', options.sessions) ? new SessionJar() : undefined,
  };
  return async (input, init) => new Call(client, await readRequest(input, init)).run();
}
