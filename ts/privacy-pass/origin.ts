import { installPage } from '../pages/notice.ts';
import { Sessions } from '../session/sessions.ts';
import { IN_SESSION, offerFor, type Pass } from '../session/wire.ts';
import {
  anyBytes,
  count,
  flag,
  invalid,
  named,
  optionalFunction,
  optionalString,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { errorResponse, isPlainPath } from '../shared/http/server.ts';
import { equal, toBase64Url, toHex } from '../shared/modules/bytes.ts';
import { formatPrivateToken } from './auth-header.ts';
import { checkOriginNames, encodeChallenge } from './challenge.ts';
import { privacyPassKey } from './key.ts';
import type { Origin, OriginOptions, Redemption, Verifier } from './origin-types.ts';
import { paidResponse } from './paid-response.ts';
import { receiptFor, UNWRAPS } from './receipt.ts';
import { isInForce, readSchedule, type ScheduledPublicKey } from './rotation.ts';
import { challengeDigest, decodeToken, TOKEN_TYPES, type Token } from './token.ts';
import { tellRedirect } from './told-redirect.ts';
import { parametersOf, takeToken } from './transport.ts';

/** nginx allows 4 KiB for all of a response's headers. A key that would leave the others less is left to the directory. */
const LONGEST_HEADER_WITH_KEY = 4096 - 512;
const IN_PROCESS: Verifier = {
  verify: ({ publicKey, token, message }) => publicKey.verify({ token, message }),
};

/** A site that takes tokens. */
export function createOrigin(options: OriginOptions): Origin {
  named('createOrigin()', options, [
    'issuerName',
    'originNames',
    'keys',
    'spentTokens',
    'verifier',
    'redemptionContext',
    'maxAge',
    'keyInChallenge',
    'session',
    'pageScript',
    'onError',
  ]);
  const { issuerName, spentTokens, verifier = IN_PROCESS, keyInChallenge = true } = options;
  flag('keyInChallenge', keyInChallenge);
  const schedule = readSchedule(options.keys, 'publicKey', ({ publicKey }) => publicKey);
  if (typeof spentTokens?.claim !== 'function')
    throw invalid('spentTokens', 'a store with a claim() method', spentTokens);
  if (typeof verifier?.verify !== 'function')
    throw invalid('verifier', 'an object with a verify() method', verifier);
  const originNames = checkOriginNames(options.originNames);
  const contextOf = optionalFunction('redemptionContext', options.redemptionContext);
  const onError = optionalFunction('onError', options.onError) ?? console.error;
  const maxAge = options.maxAge === undefined ? undefined : count('maxAge', options.maxAge);
  const challengeFor = (tokenType: number, redemptionContext?: Uint8Array) =>
    encodeChallenge({ tokenType, issuerName, originNames, redemptionContext });
  // Checks the issuer's name now, not at the first request.
  challengeFor(0);
  const sessions = options.session === undefined ? undefined : new Sessions(options.session, spentTokens);
  if (sessions && contextOf) {
    const message =
      'redemptionContext ties a token to one request, so it cannot open a session. Leave one out.';
    throw new PqveilError('invalid-argument', message);
  }
  const terms = [issuerName, originNames];
  const pageScript = optionalString('pageScript', options.pageScript);
  if (pageScript !== undefined && !isPlainPath(pageScript))
    throw new PqveilError(
      'invalid-argument',
      'pageScript must be a path on this site, like "/pqveil/page.js".',
    );

  /** Without a redemption context, a token type has one challenge. Hashing it is a trip to another thread. */
  const fixedDigests = new Map<number, Uint8Array>();
  async function digestFor(tokenType: number, context: Uint8Array | undefined): Promise<Uint8Array> {
    const digest = fixedDigests.get(tokenType) ?? (await challengeDigest(challengeFor(tokenType, context)));
    if (!contextOf) fixedDigests.set(tokenType, digest);
    return digest;
  }

  /** A hook that gives nothing must not pass for the empty context, which would take stocked tokens. */
  async function contextFor(request: Request): Promise<Uint8Array | undefined> {
    if (!contextOf) return undefined;
    const context = anyBytes('The result of redemptionContext()', await contextOf(request));
    if (context.length === 32) return context;
    throw new PqveilError('invalid-argument', 'redemptionContext() must return 32 bytes.');
  }

  /** One challenge for each token type in force, the newest key's first. */
  function challenge(
    request: Request,
    keys: readonly ScheduledPublicKey[],
    context: Uint8Array | undefined,
    error: PqveilError,
  ): Response {
    const types = new Set(keys.map(({ publicKey }) => TOKEN_TYPES[publicKey.scheme]));
    const challenges = [...types].map((type) => toBase64Url(challengeFor(type, context)));
    const headerWith = (key?: string) =>
      challenges
        .map((challenge, index) =>
          formatPrivateToken({ challenge, 'token-key': index === 0 ? key : undefined, 'max-age': maxAge }),
        )
        .join(', ');
    const newest = keyInChallenge ? keys[0]?.publicKey.toBytes() : undefined;
    // The longest keys are not even encoded.
    const full = newest && newest.length < LONGEST_HEADER_WITH_KEY && headerWith(toBase64Url(newest));
    const header = full && full.length <= LONGEST_HEADER_WITH_KEY ? full : headerWith();
    if (pageScript && request.headers.get('sec-fetch-mode') === 'navigate')
      return installPage(request, pageScript, { 'www-authenticate': header });
    return errorResponse(error, 401, { 'www-authenticate': header });
  }

  /** Why a token is refused, unless it is now spent. The cheap checks come first, and the claim last. */
  async function spend(
    token: Token,
    keys: readonly ScheduledPublicKey[],
    context: Uint8Array | undefined,
    signal: AbortSignal,
  ): Promise<PqveilError | undefined> {
    const { tokenType, keyId, nonce } = token;
    const entry = keys.find(
      ({ publicKey }) => publicKey.keyId === keyId && TOKEN_TYPES[publicKey.scheme] === tokenType,
    );
    if (!entry) return new PqveilError('wrong-key', "The token's key is unknown here, or has been retired.");
    const publicKey = privacyPassKey(entry.publicKey);
    if (!equal(token.challengeDigest, await digestFor(tokenType, context))) {
      return new PqveilError('invalid-token', 'The token answers another challenge.');
    }
    const isValid =
      token.authenticator.length === publicKey.sizes.token &&
      (await verifier.verify({ publicKey, token: token.authenticator, message: token.input }));
    if (isValid !== true) return new PqveilError('invalid-token', 'The token is not valid.');
    // The client, or a proxy, may have given up while the token waited for a verifier.
    signal.throwIfAborted();
    if ((await spentTokens.claim({ keyId, nonce, expiresAt: entry.notAfter })) === true) return undefined;
    return new PqveilError('already-spent', 'The token has been spent.');
  }

  function unavailable(cause: unknown, { signal }: Request): Response {
    const isBusy = cause instanceof PqveilError && cause.code === 'busy';
    if (!isBusy && !(signal.aborted && cause === signal.reason)) onError(cause);
    const error = new PqveilError(
      isBusy ? 'busy' : 'unavailable',
      'Tokens cannot be checked now. Try again shortly.',
      { retryAfter: 1 },
    );
    return errorResponse(error, 503);
  }

  async function redeem(incoming: Request): Promise<Redemption> {
    let taken: Awaited<ReturnType<typeof takeToken>>;
    try {
      taken = await takeToken(incoming);
    } catch (error) {
      const { code } = error as PqveilError;
      if (code !== 'too-large' && code !== 'busy') throw error;
      return { ok: false, response: errorResponse(error as PqveilError, code === 'busy' ? 503 : 413) };
    }
    const request = taken?.request ?? incoming;
    const token = taken && decodeToken(taken.token);
    const asked = parametersOf(incoming);
    const isHeadInPost = incoming.method === 'POST' && request.method === 'HEAD';
    const responder = (directives: string, session?: Pass) => (response: Response) => {
      const paid = paidResponse(response, directives, isHeadInPost, session);
      return asked.redirect === 'tell' ? tellRedirect(paid) : paid;
    };
    try {
      const keys = (await schedule()).filter(isInForce);
      if (keys.length === 0)
        throw new PqveilError('unavailable', 'No issuer key is in force. Add the next one.');
      const passes = `${asked.session ?? ''}; ${request.headers.get('cookie') ?? ''}`;
      // A session ends with its key, so that withdrawing a stolen key ends those that it opened.
      const isListed = (keyId: string) => keys.some(({ publicKey }) => publicKey.keyId === keyId);
      const resumed = await sessions?.resume(request, passes, terms, isListed);
      if (resumed)
        return { ok: true, request, keyId: resumed, inSession: true, respond: responder(IN_SESSION) };

      const context = await contextFor(request);
      const refusal = token
        ? await spend(token, keys, context, incoming.signal)
        : new PqveilError('token-required', 'This needs a Privacy Pass token.');
      if (refusal) {
        const response = challenge(request, keys, context, refusal);
        if (refusal.code === 'already-spent')
          response.headers.append('cache-control', receiptFor(token as Token));
        return { ok: false, response };
      }
      const { keyId, nonce } = token as Token;
      // The token is spent, so the request goes on even without its session.
      const session = await sessions?.open(request, terms, keyId).catch((error) => void onError(error));
      const directives = [
        asked.unwrapped && UNWRAPS,
        receiptFor(token as Token),
        session && offerFor(session),
      ];
      const respond = responder(directives.filter(Boolean).join(', '), session);
      return { ok: true, request, keyId, tokenId: toHex(nonce), respond };
    } catch (error) {
      return { ok: false, response: unavailable(error, incoming) };
    }
  }

  return {
    redeem,
    protect(handler) {
      if (typeof handler !== 'function') throw invalid('The handler', 'a function', handler);
      return async (request) => {
        const redemption = await redeem(request);
        if (!redemption.ok) return redemption.response;
        return redemption.respond(await handler(redemption.request));
      };
    },
  };
}
