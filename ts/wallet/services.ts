import type { Database } from './database.ts';
import type { WorkerClient } from './worker-client.ts';

/** What each of a wallet's jobs works with. */
export interface Services {
  db: Database;
  worker: Pick<WorkerClient, 'call' | 'close'>;
}
