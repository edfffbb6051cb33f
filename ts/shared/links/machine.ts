/** Runs a protocol of many rounds, which lives in a module, over a link. */
import { anyBytes } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';
import { checkNotAborted, unlessAborted, unlessLate } from '../checks/signal.ts';
import { wiping } from '../keys/secret.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Reply } from '../modules/reply.ts';
import { type Link, MAX_MESSAGE_BYTES, unavailable } from './link.ts';

/** How many milliseconds a party waits for each message, unless the caller says otherwise. */
export const DEFAULT_TIMEOUT_MS = 10_000;

export interface MachineGlue extends Glue {
  step(
    handle: bigint,
    answer: Uint8Array,
  ): Reply<{ action: string; peer: number | undefined; data: Uint8Array<ArrayBuffer> }>;
  abort(handle: bigint): Reply<undefined>;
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
  start: (exports: G, handle: bigint) => Reply<undefined>,
  surroundings: Surroundings,
): Promise<Uint8Array<ArrayBuffer>> {
  const { link, signal, act } = surroundings;
  const handle = ++lastHandle;
  let answer: Uint8Array = new Uint8Array();
  checkNotAborted(signal);
  wasm.call((exports) => start(exports, handle));
  try {
    for (;;) {
      const { action, peer, data } = wiping(answer, (bytes) =>
        computing(() => wasm.call((exports) => exports.step(handle, bytes))),
      );
      answer = new Uint8Array();
      if (action === 'finish') return data;
      if (peer === undefined) await act?.(action, data).finally(() => data.fill(0));
      else if (action === 'send') await withPeer(peer, surroundings, async () => link.send(peer, data));
      else {
        const name = `Party ${peer}'s message`;
        answer = anyBytes(name, await withPeer(peer, surroundings, async () => link.receive(peer)));
        if (answer.length > MAX_MESSAGE_BYTES)
          throw new PqveilError('too-large', `${name} is past the limit of ${MAX_MESSAGE_BYTES} bytes.`, {
            peer,
          });
      }
    }
  } finally {
    wasm.call((exports) => exports.abort(handle));
  }
}
