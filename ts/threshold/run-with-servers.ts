import { invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import {
  checkNotAborted,
  milliseconds,
  optionalSignal,
  unlessAborted,
  unlessLate,
} from '../shared/checks/signal.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { type Link, unavailable } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS } from '../shared/links/machine.ts';
import { type AgreedResult, agree } from './answers.ts';
import { Party } from './party.ts';
import { PeerInbox } from './peer-inbox.ts';
import { checkRequest, type ThresholdRequest, type ThresholdResult } from './request.ts';
import { checkServers, type PartyAddress } from './servers.ts';
import { ACCEPTED, type Call, decodeAnswer, encodeCall, ID_BYTES } from './wire.ts';

/** What `runWithServers()` takes. */
export interface RunWithServersOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** The party that the caller plays. */
  party: Party;
  /** The other two parties, the lower index first. */
  servers: readonly PartyAddress[];
  /** What the parties are to do. */
  request: R;
  /** How many milliseconds to wait for each message. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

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
function connect(peer: number, url: string, call: Call, end: AbortSignal) {
  const socket = openSocket(peer, url);
  const inbox = new PeerInbox(peer);
  let accept = () => {};
  const accepted = new Promise<void>((resolve) => {
    accept = resolve;
  });
  const answer = new Promise<string>((resolve, reject) => {
    const lost = () => reject(unavailable(peer, `cannot be reached at ${url}, or dropped the connection.`));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(encodeCall(call));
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
  }).then((text) => decodeAnswer(peer, call.request, text));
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

/** Plays one party of a request, with two servers as the others, and checks that the three answers agree. */
export async function runWithServers<const R extends ThresholdRequest>(
  options: RunWithServersOptions<R>,
): Promise<AgreedResult<R>> {
  const known = named('runWithServers()', options, ['party', 'servers', 'request', 'timeoutMs', 'signal']);
  const { party } = known;
  if (!(party instanceof Party)) throw invalid('party', 'a Party', party);
  const servers = checkServers(known.servers, 2, 'ws');
  const request = checkRequest(known.request);
  const timeoutMs = milliseconds('timeoutMs', known.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const signal = optionalSignal(known.signal);
  checkNotAborted(signal);
  const id = randomBytes(ID_BYTES);
  const ending = new AbortController();
  try {
    const connections: ReturnType<typeof connect>[] = [];
    for (const [position, { url, credential }] of servers.entries()) {
      const peer = position + Number(position >= party.index);
      connections[peer] = connect(peer, url, { id, credential, request }, ending.signal);
    }
    const link: Link = {
      send: (peer, message) => connections[peer].send(message),
      receive: (peer) => connections[peer].inbox.next(),
    };
    const own: Promise<ThresholdResult> = party.run({ request, link, timeoutMs, signal: ending.signal });
    const answers = [0, 1, 2].map((peer) => {
      if (peer === party.index) return own;
      const { answer } = connections[peer];
      const late = () => unavailable(peer, `did not answer within ${timeoutMs} ms.`);
      const wait = () => unlessLate(timeoutMs, answer, late);
      return Promise.race([answer, own.then(wait, () => answer)]);
    });
    const outcome = agree(answers);
    return (await unlessAborted(signal, () => outcome)) as AgreedResult<R>;
  } finally {
    ending.abort();
  }
}
