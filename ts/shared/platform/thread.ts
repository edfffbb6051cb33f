/** Calls to a worker thread in Node. Requests are answered one at a time, in order. */
import type { Worker } from 'node:worker_threads';
import { PqveilError, type PqveilErrorCode } from '../checks/error.ts';

export type Answer<Result> = { result: Result } | { code: PqveilErrorCode; message: string };

/** Node's module, if this is Node. An import of it would keep this file out of browsers. */
export const nodeThreads = () => globalThis.process?.getBuiltinModule?.('node:worker_threads');

/** A thread that starts at a call if it is not running, and keeps the process alive only while it owes an answer. */
export class Thread<Request, Result> {
  readonly #script: URL;
  readonly #onExit: () => void;
  readonly #calls: { resolve(result: Result): void; reject(error: PqveilError): void }[] = [];
  #worker: Worker | undefined;

  /** `onExit` is told that whatever the thread remembered is gone. */
  constructor(script: URL, onExit: () => void = () => {}) {
    this.#script = script;
    this.#onExit = onExit;
  }

  /** How many calls are unanswered. */
  get load(): number {
    return this.#calls.length;
  }

  call(request: Request): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage(request);
      if (this.#calls.push({ resolve, reject }) === 1) this.#worker.ref();
    });
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #start(): Worker {
    // Some of the parent's flags, such as --input-type, would keep a worker from starting.
    const worker = new (nodeThreads().Worker)(this.#script, { execArgv: [] });
    let cause: unknown;
    worker.on('message', (answer: Answer<Result>) => {
      const call = this.#calls.shift();
      if (this.#calls.length === 0) worker.unref();
      if ('result' in answer) call?.resolve(answer.result);
      else call?.reject(new PqveilError(answer.code, answer.message));
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      this.#worker = undefined;
      this.#onExit();
      const message =
        "A worker thread stopped. Try again; if it goes on, leave pqveil out of the server's bundle.";
      const error = new PqveilError('unavailable', message, { cause });
      for (const call of this.#calls.splice(0)) call.reject(error);
    });
    return worker;
  }
}

/** The worker's side, of a `WebThread` too. An error crosses as its code and message, since cloning would drop the code. */
export function answerCalls<Request, Result>(handle: (request: Request) => Promise<Result>): void {
  const answer = (request: Request): Promise<Answer<Result>> =>
    handle(request).then(
      (result) => ({ result }),
      (error: Error) => ({
        code: error instanceof PqveilError ? error.code : 'internal',
        message: error.message,
      }),
    );
  let previous = Promise.resolve();
  const port: Pick<MessagePort, 'addEventListener' | 'postMessage'> = Object(
    nodeThreads()?.parentPort ?? globalThis,
  );
  port.addEventListener('message', ({ data }: MessageEvent<Request>) => {
    previous = previous.then(async () => port.postMessage(await answer(data)));
  });
}
