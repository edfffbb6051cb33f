/** `fetchOprf()` in mode `gold`. No path leads from here to a mode that cannot be verified. */
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { checkNotAborted } from '../shared/checks/signal.ts';
import { refusalOf } from '../shared/http/client.ts';
import { pieces } from './inputs.ts';
import type { OprfPublicKey } from './public-key.ts';
import { OprfSession } from './session.ts';

type Outputs = Uint8Array<ArrayBuffer>[];

interface GoldCall {
  publicKey: OprfPublicKey;
  context: Uint8Array;
  signal: AbortSignal | undefined;
  post(body: Uint8Array<ArrayBuffer>, refusal: (response: Response) => Promise<Error>): Promise<Uint8Array>;
  /** Frees a session's place on the server. */
  close(id: string): void;
}

/** The wait before each new session. A finished batch starts the list again. */
const RESTART_WAITS_MS = [0, 1000];

/**
 * A reply was lost, the server forgot the session, or something on the way sent a request twice. A failed check is not
 * among these: each new session would be another try for a cheating server.
 */
const INTERRUPTIONS: PqveilErrorCode[] = ['network-error', 'read-failed', 'session-ended', 'out-of-order'];

/** What a proxy answers while the server behind it restarts. */
const GATEWAY_FAILURES = [502, 504];

async function refusal(response: Response): Promise<PqveilError> {
  const error = await refusalOf(response, ['wrong-scheme', 'wrong-key', 'out-of-order']);
  return GATEWAY_FAILURES.includes(response.status) ? new PqveilError('network-error', error.message) : error;
}

/** Each batch's outputs, from one session. No request is ever sent twice. */
async function* inOneSession(inputs: Uint8Array[], call: GoldCall): AsyncGenerator<Outputs> {
  const post = (body: Uint8Array<ArrayBuffer>) => call.post(body, refusal);
  const session = await OprfSession.create({ publicKey: call.publicKey });
  let id: string | undefined;
  try {
    session.connect(await post(session.request));
    id = session.id;
    for (const piece of pieces(inputs, session.maxBatch)) {
      checkNotAborted(call.signal);
      let request: Uint8Array<ArrayBuffer> | undefined = session.prepare({ count: piece.length });
      while (request) request = session.advance(await post(request));
      const batch = session.query({ inputs: piece, context: call.context });
      try {
        yield batch.finalize(await post(batch.request));
      } finally {
        batch.dispose();
      }
    }
  } finally {
    if (id) call.close(id);
    session.dispose();
  }
}

/** Ends early if the signal aborts. */
function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal?.addEventListener('abort', end);
  });
}

/** Each batch's verified outputs. After an interruption, a new session with new masks takes the inputs that are left. */
export async function* goldBatches(inputs: Uint8Array[], call: GoldCall): AsyncGenerator<Outputs> {
  for (let [done, restarts] = [0, 0]; done < inputs.length; restarts++) {
    checkNotAborted(call.signal);
    try {
      for await (const batch of inOneSession(inputs.slice(done), call)) {
        [done, restarts] = [done + batch.length, 0];
        yield batch;
      }
    } catch (error) {
      const isInterruption = error instanceof PqveilError && INTERRUPTIONS.includes(error.code);
      if (!isInterruption || restarts === RESTART_WAITS_MS.length) throw error;
      await pause(RESTART_WAITS_MS[restarts], call.signal);
    }
  }
}
