import type { Database } from './database.ts';
import type { WorkerPool } from './worker-pool.ts';

/** What each of a wallet's jobs works with. */
export interface Services {
  db: Database;
  worker: Pick<WorkerPool, 'call' | 'share' | 'size' | 'close'>;
}
