import { named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import {
  checkNotAborted,
  milliseconds,
  optionalSignal,
  unlessAborted,
  unlessLate,
} from '../shared/checks/signal.ts';
import { isRedirect } from '../shared/http/client.ts';
import { type Fetch, readBody } from '../shared/http/http.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { unavailable } from '../shared/links/link.ts';
import { type AgreedResult, agree } from './answers.ts';
import { checkRequest, type ThresholdRequest } from './request.ts';
import { checkServers, type PartyAddress } from './servers.ts';
import { decodeAnswer, encodeCall, ID_BYTES, MAX_JSON_BYTES, overlongAnswer } from './wire.ts';

const DEFAULT_TIMEOUT_MS = 120_000;

/** What `requestFromServers()` takes. */
export interface RequestFromServersOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** Parties 0, 1 and 2. */
  servers: readonly PartyAddress[];
  /** What the parties are to do. */
  request: R;
  /** How many milliseconds to wait for the answers. The default is 120,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
  /** The default is the global one. */
  fetch?: Fetch | undefined;
}

/** Has three servers run a request, and checks that their answers agree. */
export async function requestFromServers<const R extends ThresholdRequest>(
  options: RequestFromServersOptions<R>,
): Promise<AgreedResult<R>> {
  const known = named('requestFromServers()', options, [
    'servers',
    'request',
    'timeoutMs',
    'signal',
    'fetch',
  ]);
  const servers = checkServers(known.servers, 3, 'http');
  const request = checkRequest(known.request);
  const timeoutMs = milliseconds('timeoutMs', known.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const signal = optionalSignal(known.signal);
  const fetcher = optionalFunction('fetch', known.fetch) ?? fetch;
  checkNotAborted(signal);
  const id = randomBytes(ID_BYTES);
  const ending = new AbortController();

  async function post(peer: number): Promise<string> {
    const { url, credential } = servers[peer];
    try {
      const response = await fetcher(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: encodeCall({ id, credential, request }),
        // A redirect could take the credential to a host that was never checked. workerd throws on 'error'.
        redirect: 'manual',
        signal: ending.signal,
      });
      if (isRedirect(response)) throw new Error('It answered with a redirect.');
      return new TextDecoder().decode(await readBody(response, MAX_JSON_BYTES));
    } catch (cause) {
      if (cause instanceof PqveilError && cause.code === 'too-large') throw overlongAnswer(peer);
      const remedy =
        'Check that it runs, its certificate, its origins, and that this client has X25519MLKEM768.';
      throw unavailable(peer, `cannot be reached at ${url}. ${remedy}`, cause);
    }
  }

  const answers = servers.map(async (_, peer) => {
    const late = () => unavailable(peer, `did not answer within ${timeoutMs} ms.`);
    return decodeAnswer(peer, request, await unlessLate(timeoutMs, post(peer), late));
  });
  try {
    const outcome = agree(answers);
    return (await unlessAborted(signal, () => outcome)) as AgreedResult<R>;
  } finally {
    ending.abort();
  }
}
