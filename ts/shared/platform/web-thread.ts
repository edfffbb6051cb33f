/** Calls to a Web Worker that runs `answerCalls()`, as `Thread` makes them in Node. */
import { PqveilError } from '../checks/error.ts';
import type { Answer } from './thread.ts';

/** A worker that starts at the first call. Once it has failed or been stopped, every call fails. */
export class WebThread<Request, Result> {
  readonly #create: () => Worker;
  readonly #calls: { resolve(result: Result): void; reject(error: PqveilError): void }[] = [];
  #worker: Worker | undefined;
  #failure: PqveilError | undefined;

  constructor(create: () => Worker) {
    this.#create = create;
  }

  /** How many calls are unanswered. */
  get load(): number {
    return this.#calls.length;
  }

  call(request: Request): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#calls.push({ resolve, reject });
      try {
        this.#worker ??= this.#start();
        this.#worker.postMessage(request);
      } catch (cause) {
        this.stop(cause);
      }
    });
  }

  stop(cause?: unknown): void {
    const message =
      "A Web Worker did not start, or stopped. Check that its script is served and that the CSP's worker-src allows it.";
    this.#failure ??= new PqveilError('worker-failed', message, { cause });
    this.#worker?.terminate();
    for (const call of this.#calls.splice(0)) call.reject(this.#failure);
  }

  #start(): Worker {
    const worker = this.#create();
    worker.addEventListener('error', (event) => this.stop(event.message));
    worker.addEventListener('messageerror', () => this.stop());
    worker.addEventListener('message', ({ data }: MessageEvent<Answer<Result>>) => {
      const call = this.#calls.shift();
      if ('result' in data) call?.resolve(data.result);
      else call?.reject(new PqveilError(data.code, data.message));
    });
    return worker;
  }
}
