/** The script of the thread that holds the connection. */
import { unavailable } from '../database/errors.ts';
import type { Entry } from '../database/store.ts';
import { answerCalls } from '../runtime/thread.ts';
import { type File, openFile } from './file.ts';
import { prepareQueries } from './queries.ts';

/** Each names the file, so that a thread which replaces a dead one can carry on. */
export type Request = { file: File } & (
  | { kind: 'open' | 'close' }
  | { kind: 'claim'; entries: Entry[] }
  | { kind: 'remove'; before: number; limit: number }
);
export type Result = boolean[] | number | undefined;

let queries: ReturnType<typeof prepareQueries> | undefined;

async function handle(request: Request): Promise<Result> {
  if (request.kind === 'close') return void queries?.close();
  queries ??= prepareQueries(await openFile(request.file, { mustExist: request.kind !== 'open' }));
  if (request.kind === 'claim') return queries.claim(request.entries);
  if (request.kind === 'remove') return queries.remove(request.before, request.limit);
  return undefined;
}

answerCalls((request: Request) => handle(request).catch((error) => Promise.reject(unavailable(error))));
