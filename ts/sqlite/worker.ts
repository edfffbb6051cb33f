/** The script of the thread that holds the connection. */
import type { Place } from '../database/entries.ts';
import { unavailable } from '../database/errors.ts';
import type { Removal } from '../database/store.ts';
import { answerCalls } from '../shared/platform/thread.ts';
import { type File, openFile } from './file.ts';
import { type Batch, prepareQueries, type Unwritten, type Verdict } from './queries.ts';

/** Each names the file, so that a thread which replaces a dead one can carry on. */
export type Request = { file: File } & (
  | { kind: 'open' | 'close' }
  | { kind: 'write'; batch: Batch }
  | { kind: 'look-up'; place: Place }
  | { kind: 'remove'; before: number; limit: number }
);
export type Result = Verdict[] | Unwritten | Removal | string | undefined;

// Node 22 would print that node:sqlite is experimental, in the middle of a server's log. Other threads still warn.
process.removeAllListeners('warning');

let store: ({ id: string } & ReturnType<typeof prepareQueries>) | undefined;

async function handle(request: Request): Promise<Result> {
  if (request.kind === 'close') return void store?.close();
  if (!store) {
    const { db, id } = await openFile(request.file);
    store = { id, ...prepareQueries(db) };
  }
  if (request.kind === 'write') return store.write(request.batch);
  if (request.kind === 'look-up') return store.lookUp(request.place);
  if (request.kind === 'remove') return store.remove(request.before, request.limit);
  return store.id;
}

answerCalls((request: Request) => handle(request).catch((error) => Promise.reject(unavailable(error))));
