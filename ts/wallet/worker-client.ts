import { PqveilError } from '../shared/checks/error.ts';
import type { WasmSource } from '../shared/modules/loader.ts';
import {
  type Answer,
  type Call,
  type Failure,
  fromFailure,
  type Operations,
  type Supply,
  toFailure,
} from './messages.ts';
import { gone } from './presence.ts';
import { wasmSource } from './wasm-source.ts';

const START_TIMEOUT_MS = 30_000;

export type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
export type Result<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** Bundlers find the worker by this exact form. */
export function startOwnWorker(): Worker {
  return new Worker(new URL('./worker-entry.js', import.meta.url), { type: 'module' });
}

function failed(problem: string, cause?: unknown): PqveilError {
  const remedy =
    "Try again; if it goes on, check that its script is served and that the CSP's worker-src allows it.";
  return new PqveilError('worker-failed', `The wallet's worker ${problem}. ${remedy}`, { cause });
}

/** Calls a worker. One that dies fails the calls that it had, and the next call starts another. */
export class WorkerClient {
  readonly #start: () => Worker;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  #worker: Worker | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed: PqveilError | undefined;
  #lastId = 0;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  async call<G extends keyof Operations, N extends keyof Operations[G] & string>(
    group: G,
    name: N,
    ...args: Arguments<Operations[G][N]>
  ): Promise<Result<Operations[G][N]>> {
    if (this.#closed) throw this.#closed;
    const id = ++this.#lastId;
    const result = await new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      try {
        this.#worker ??= this.#spawn();
        this.#worker.postMessage({ id, group, name, args } satisfies Call);
      } catch (cause) {
        this.#stop(failed('could not be started', cause));
      }
    });
    return result as Result<Operations[G][N]>;
  }

  #spawn(): Worker {
    const worker = this.#start();
    const fail = (problem: string, cause?: unknown) => {
      if (this.#worker === worker) this.#stop(failed(problem, cause));
    };
    worker.addEventListener('error', (event) => fail('did not load, or crashed', event.message));
    worker.addEventListener('messageerror', () => fail('sent an unreadable answer'));
    worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => {
      if (this.#worker !== worker) return;
      if ('presence' in data) {
        clearTimeout(this.#timer);
        // No event tells of a worker that was terminated.
        gone(data.presence).then(() => fail('was stopped'), reportError);
        return;
      }
      if ('wants' in data) {
        const supply = (fields: { wasm: WasmSource | undefined } | { error: Failure }) =>
          worker.postMessage({ module: data.wants, ...fields } satisfies Supply);
        wasmSource(data.wants)
          .then((wasm) => supply({ wasm }))
          .catch((cause) => supply({ error: toFailure(cause) }));
        return;
      }
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ('result' in data) call?.resolve(data.result);
      else call?.reject(fromFailure(data.error));
    });
    this.#timer = setTimeout(() => fail('never called serveWallet()'), START_TIMEOUT_MS);
    return worker;
  }

  #stop(error: PqveilError): void {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
  }

  close(reason: PqveilError): void {
    this.#closed = reason;
    this.#stop(reason);
  }
}
