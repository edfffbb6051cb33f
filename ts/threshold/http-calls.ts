/** Calls by a caller who plays no party. */
import { PqveilError } from '../shared/checks/error.ts';
import { unlessAborted, unlessLate } from '../shared/checks/signal.ts';
import { isRedirect } from '../shared/http/client.ts';
import { type Fetch, readBody } from '../shared/http/http.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { unavailable } from '../shared/links/link.ts';
import { type AgreedResult, agree, type Hearing } from './answers.ts';
import { addressOf, type Caller } from './servers.ts';
import {
  decodeAnswer,
  encodeCall,
  ID_BYTES,
  MAX_JSON_BYTES,
  overlongAnswer,
  REFRESH,
  type Task,
} from './wire.ts';

/** How many milliseconds a caller waits for the answers, unless it says otherwise. */
export const ANSWER_TIMEOUT_MS = 120_000;

export interface HttpCaller extends Caller {
  fetcher: Fetch;
}

export async function post(
  { servers, fetcher }: HttpCaller,
  peer: number,
  body: string,
  end: AbortSignal,
): Promise<string> {
  const { url } = addressOf(servers, peer);
  try {
    const response = await fetcher(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      // A redirect could take the credential to a host that was never checked. workerd throws on 'error'.
      redirect: 'manual',
      signal: end,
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

/** Gives the servers of `team` one task, and checks that their answers agree. */
export async function callServers(
  caller: HttpCaller,
  team: number[],
  task: Task,
  hearing?: Hearing,
): Promise<AgreedResult> {
  const { servers, timeoutMs, signal } = caller;
  const id = randomBytes(ID_BYTES);
  const ending = new AbortController();
  const bodies = team.map((peer) => encodeCall(id, addressOf(servers, peer).credential, task));
  async function ask(peer: number, body: string) {
    const late = () => unavailable(peer, `did not answer within ${timeoutMs} ms.`);
    const text = await unlessLate(timeoutMs, post(caller, peer, body, ending.signal), late);
    return decodeAnswer(peer, 'request' in task ? task.request : REFRESH, text);
  }
  try {
    const outcome = agree(new Map(team.map((peer, at) => [peer, ask(peer, bodies[at])])), hearing);
    outcome.catch(() => {});
    return await unlessAborted(signal, () => outcome);
  } finally {
    ending.abort();
  }
}
