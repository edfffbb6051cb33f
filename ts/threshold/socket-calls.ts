/** Calls by a caller who plays a party, each on a WebSocket. */
import { PqveilError } from '../shared/checks/error.ts';
import { unlessAborted, unlessLate } from '../shared/checks/signal.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { type Link, unavailable } from '../shared/links/link.ts';
import { type AgreedResult, agree, type Hearing } from './answers.ts';
import { PeerInbox } from './peer-inbox.ts';
import type { ThresholdResult } from './request.ts';
import { addressOf, type Caller } from './servers.ts';
import { ACCEPTED, decodeAnswer, encodeCall, ID_BYTES, REFRESH, type Task } from './wire.ts';

function openSocket(peer: number, url: string): WebSocket {
  if (!globalThis.WebSocket)
    throw new PqveilError('unsupported-runtime', 'There is no WebSocket here. Use a browser, or Node 24.');
  try {
    return new WebSocket(url);
  } catch (cause) {
    throw unavailable(peer, `cannot be called at ${url} from this page.`, cause);
  }
}

/** One request's WebSocket to one server, until `end` aborts. */
function connect<T>(peer: number, url: string, call: string, end: AbortSignal, read: (text: string) => T) {
  const socket = openSocket(peer, url);
  const inbox = new PeerInbox(peer);
  let accept = () => {};
  const accepted = new Promise<void>((resolve) => {
    accept = resolve;
  });
  const answer = new Promise<string>((resolve, reject) => {
    const lost = () => reject(unavailable(peer, `cannot be reached at ${url}, or dropped the connection.`));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(call);
    socket.onerror = socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      if (data === ACCEPTED) accept();
      else if (typeof data === 'string') resolve(data);
      else if (inbox.admit(data.byteLength)) inbox.push(new Uint8Array(data));
      else socket.close();
    };
    end.addEventListener('abort', () => {
      lost();
      socket.close();
    });
  }).then(read);
  answer.then(
    () => inbox.fail(unavailable(peer, 'left before the end.')),
    (error) => inbox.fail(error),
  );
  async function send(message: Uint8Array<ArrayBuffer>): Promise<void> {
    await Promise.race([accepted, answer]);
    socket.send(message);
  }
  return { inbox, answer, send };
}

/** The text of the answer to a call that runs no protocol. */
export async function exchange(
  { servers }: Caller,
  peer: number,
  call: string,
  end: AbortSignal,
): Promise<string> {
  return connect(peer, addressOf(servers, peer).url, call, end, String).answer;
}

/** The caller's own side of a task. */
export interface Role {
  index: number;
  play(surroundings: { link: Link; timeoutMs: number; signal: AbortSignal }): Promise<ThresholdResult>;
}

/** Plays `role` in a task with the servers of `team`, and checks that all answers agree. */
export async function playWithServers(
  { servers, timeoutMs, signal }: Caller,
  role: Role,
  team: number[],
  task: Task,
  hearing?: Hearing,
): Promise<AgreedResult> {
  const id = randomBytes(ID_BYTES);
  const ending = new AbortController();
  try {
    const connections: ReturnType<typeof connect<ThresholdResult>>[] = [];
    for (const peer of team) {
      const { url, credential } = addressOf(servers, peer);
      const read = (text: string) => decodeAnswer(peer, 'request' in task ? task.request : REFRESH, text);
      connections[peer] = connect(peer, url, encodeCall(id, credential, task), ending.signal, read);
    }
    const link: Link = {
      send: (peer, message) => connections[peer].send(message),
      receive: (peer) => connections[peer].inbox.next(),
    };
    const own = role.play({ link, timeoutMs, signal: ending.signal });
    const answers = team.map((peer) => {
      const { answer } = connections[peer];
      const late = () => unavailable(peer, `did not answer within ${timeoutMs} ms.`);
      const wait = () => unlessLate(timeoutMs, answer, late);
      return [peer, Promise.race([answer, own.then(wait, () => answer)])] as const;
    });
    const outcome = agree(new Map([...answers, [role.index, own]]), hearing);
    outcome.catch(() => {});
    return await unlessAborted(signal, () => outcome);
  } finally {
    ending.abort();
  }
}
