/** Runs a protocol of many rounds, which lives in a module, over a link. */
import { anyBytes } from './arguments.ts';
import { PqveilError, type PqveilErrorCode } from './error.ts';
import type { Glue, Instance } from './instance.ts';
import { type Link, MAX_MESSAGE_BYTES, unavailable } from './link.ts';
import { wiping } from './secret.ts';
import { checkNotAborted, unlessAborted, unlessLate } from './signal.ts';

/** How many milliseconds a party waits for each message, unless the caller says otherwise. */
export const DEFAULT_TIMEOUT_MS = 10_000;

export interface MachineGlue extends Glue {
  step(handle: bigint, answer: Uint8Array): Uint8Array;
  abort(handle: bigint): Uint8Array;
}

/** What a running protocol needs from outside. */
export interface Surroundings {
  link: Link;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  /** Does any action but sending and receiving. The data is wiped afterwards. */
  act?(action: string, data: Uint8Array): Promise<void>;
}

let lastHandle = 0n;
/** How long this thread has spent in protocols' steps. */
let computingMs = 0;

function computing<T>(step: () => T): T {
  const start = performance.now();
  try {
    return step();
  } finally {
    computingMs += performance.now() - start;
  }
}

/**
 * While this thread computes for other requests, it reads no message, and the peer has the same work to do. So that
 * time is given back before the peer is blamed, but only once, or steady work would hide a peer that is down.
 */
function unlessSilent<T>(timeoutMs: number, work: Promise<T>, late: () => Error): Promise<T> {
  const before = computingMs;
  return unlessLate(timeoutMs, work, late).catch((error) => {
    if (computingMs === before) throw error;
    // If it was `work` that failed, this fails at once too.
    return unlessLate(Math.min(computingMs - before, timeoutMs), work, late);
  });
}

async function withPeer<T>(
  peer: number,
  { timeoutMs, signal }: Surroundings,
  work: () => Promise<T>,
): Promise<T> {
  const late = () =>
    unavailable(peer, `did not answer within ${timeoutMs} ms. Check that it is running, and try again.`);
  try {
    return await unlessAborted(signal, () => unlessSilent(timeoutMs, work(), late));
  } catch (cause) {
    throw cause instanceof PqveilError ? cause : unavailable(peer, 'cannot be reached. Try again.', cause);
  }
}

/** The protocol's result. However it ends, nothing of it stays in the module. */
export async function runMachine<G extends MachineGlue>(
  wasm: Instance<G>,
  start: (exports: G, handle: bigint) => Uint8Array,
  surroundings: Surroundings,
): Promise<Uint8Array<ArrayBuffer>> {
  const { link, signal, act } = surroundings;
  const handle = ++lastHandle;
  let answer: Uint8Array = new Uint8Array();
  checkNotAborted(signal);
  wasm.call((exports) => start(exports, handle));
  try {
    for (;;) {
      const reply = wiping(answer, (bytes) =>
        computing(() => wasm.call((exports) => exports.step(handle, bytes))),
      );
      const [action, peer, data] = [reply.text(0), reply.bytes(1)[0] as number, reply.bytes(2)];
      answer = new Uint8Array();
      if (action === 'finish') return data;
      if (action === 'abort')
        throw new PqveilError(reply.text(2) as PqveilErrorCode, reply.text(3), { peer });
      if (action === 'send') await withPeer(peer, surroundings, async () => link.send(peer, data));
      else if (action === 'receive') {
        const name = `Party ${peer}'s message`;
        answer = anyBytes(name, await withPeer(peer, surroundings, async () => link.receive(peer)));
        if (answer.length > MAX_MESSAGE_BYTES)
          throw new PqveilError('too-large', `${name} is past the limit of ${MAX_MESSAGE_BYTES} bytes.`, {
            peer,
          });
      } else await act?.(action, data).finally(() => data.fill(0));
    }
  } finally {
    wasm.call((exports) => exports.abort(handle));
  }
}
