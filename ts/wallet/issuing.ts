/** The two ways to get credentials: from a Privacy Pass issuer, and through the application. */
import type { IssuerPublicKey } from '../blind/index.ts';
import { checkOriginNames, encodeChallenge } from '../privacy-pass/challenge.ts';
import { type Connection, optionalCredentials, requestTokens } from '../privacy-pass/issuance.ts';
import { atMost, flag, invalid, named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { optionalSignal } from '../shared/checks/signal.ts';
import { headersOf } from '../shared/http/client.ts';
import { issuerName } from './arguments.ts';
import { run } from './batches.ts';
import { pinned, readDirectory } from './pins.ts';
import type { Services } from './services.ts';
import type {
  DirectoryChanges,
  IssuanceOptions,
  Issued,
  KeyInfo,
  RequestOptions,
  TopUpOptions,
} from './types.ts';

const SHARED = ['issuer', 'count', 'batchSize', 'onProgress', 'signal'] as const;

function checkShared({ issuer, count, batchSize = 20, onProgress, signal }: IssuanceOptions) {
  return {
    issuer: issuerName(issuer),
    total: atMost('count', count, 10_000),
    batchSize: atMost('batchSize', batchSize, 100),
    onProgress: optionalFunction('onProgress', onProgress),
    signal: optionalSignal(signal),
  };
}

export async function topUp(
  services: Services,
  options: TopUpOptions,
): Promise<Issued & { directory: DirectoryChanges }> {
  const shared = checkShared(named('topUp()', options, [...SHARED, 'originNames', 'headers', 'credentials']));
  const { issuer, signal } = shared;
  const originNames = checkOriginNames(options.originNames);
  // Checks the issuer's name before anything is sent.
  encodeChallenge({ tokenType: 0, issuerName: issuer, originNames });
  const connection: Connection = {
    fetch: (url, init) => fetch(url, init),
    headers: headersOf(options.headers),
    credentials: optionalCredentials(options.credentials),
    signal,
  };

  const { requestUrl, usable, changes } = await readDirectory(services, issuer, signal);
  if (usable.length === 0) {
    const message = `No pinned key of "${issuer}" is in force. Review checkDirectory(), and pin() what you trust.`;
    throw new PqveilError('untrusted-key', message);
  }
  const issued = await run(services, {
    ...shared,
    place: { kind: 'privacy-pass', issuer, originNames },
    keys: usable,
    tracing: false,
    // Framing reads only a key's scheme, id and sizes, so this thread needs no module.
    send: (key, requests) =>
      requestTokens(
        requestUrl,
        key as Pick<KeyInfo, 'scheme' | 'keyId' | 'sizes'> as IssuerPublicKey,
        requests,
        connection,
      ),
  });
  return { ...issued, directory: changes };
}

export async function request(services: Services, options: RequestOptions): Promise<Issued> {
  const shared = checkShared(named('request()', options, [...SHARED, 'send', 'tracing']));
  const { issuer, signal } = shared;
  const { send } = options;
  if (typeof send !== 'function') throw invalid('send', 'a function that reaches the issuer', send);
  const tracing = flag('tracing', options.tracing);
  const keys = (await pinned(services, issuer)).keys.reverse();
  // Requests left pending under an earlier key were agreed to when they were made.
  if (keys[0]?.tracing && !tracing) {
    throw new PqveilError(
      'tracing-key',
      `The last pinned key of "${issuer}" is a tracing key: a second copy of a credential can name its holder, so ` +
        'backups leave them out. Pass tracing: true to agree, or pin a key that does not trace.',
    );
  }
  return run(services, {
    ...shared,
    place: { kind: 'blind', issuer, originNames: [] },
    keys,
    tracing,
    send: ({ keyId }, requests) => send({ keyId, requests, signal }),
  });
}
