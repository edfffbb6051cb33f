/** Borrowing a connection for a bounded time. */
import { type Deadline, now } from '../database/deadline.ts';
import { missingDriver } from '../shared/platform/driver.ts';

/** What is used of a `pg.Pool`, spelled out so that users need not install its types. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
  options?: { max?: number | undefined };
}

/** What is used of a client of a `pg.Pool`. */
export interface PostgresClient {
  query(text: string): Promise<unknown>;
  release(destroy?: boolean): void;
  on(event: 'error' | 'notice', listener: () => void): unknown;
  off(event: 'error' | 'notice', listener: () => void): unknown;
}

export interface QueryResult {
  rowCount: number | null;
  rows: Record<string, unknown>[];
}

export interface Connection {
  /** Sends statements in one round trip, and gives the result of each. */
  send(...statements: string[]): Promise<QueryResult[]>;
  /** Throws unless the commit is as durable as the server is set to make it. */
  commit(): Promise<void>;
}

const ignore = () => {};

export async function createPool(
  connectionString: string,
  timeoutMs: number,
): Promise<PostgresPool & { end(): Promise<void> }> {
  const { default: pg } = await import('pg').catch((cause) => Promise.reject(missingDriver('pg', 8, cause)));
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: timeoutMs, allowExitOnIdle: true });
  // The pool drops an idle connection that breaks. Unheard, the event would end the process.
  return pool.on('error', ignore);
}

function connectionOf(client: PostgresClient): Connection {
  return {
    send: async (...statements) => [await client.query(statements.join(';'))].flat() as QueryResult[],
    async commit() {
      // When its wait for a synchronous standby is cancelled, PostgreSQL reports success and only warns.
      let warning: Error | undefined;
      const onNotice = (notice?: { message?: string }) => {
        warning = new Error(notice?.message);
      };
      client.on('notice', onNotice);
      await client.query('COMMIT').finally(() => client.off('notice', onNotice));
      if (warning) throw warning;
    },
  };
}

/** A connection that fails or runs late is destroyed, which ends any transaction that it has not begun to commit. */
export async function withConnection<T>(
  pool: PostgresPool,
  signal: AbortSignal,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  if (signal.aborted) {
    client.release();
    throw signal.reason;
  }
  // The pool does not listen to a connection that it has lent. The query gets the same error.
  client.on('error', ignore);
  let hasFailed = true;
  try {
    const result = await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      work(connectionOf(client)).then(resolve, reject);
    });
    hasFailed = false;
    return result;
  } finally {
    client.release(hasFailed);
    client.off('error', ignore);
  }
}

/** Starts a transaction with the settings that ours rely on, whatever the server's or the pool's are. */
export function begin({ endsAt }: Deadline): string[] {
  // To PostgreSQL, 0 is no limit.
  const remainingMs = Math.max(1, endsAt - now());
  return [
    // Each statement must see what was committed before it, and the losers of a race the winner's row.
    'BEGIN ISOLATION LEVEL READ COMMITTED',
    // The server does not notice a closed socket while it waits for a lock, nor ever a client that has vanished.
    `SET LOCAL statement_timeout = ${remainingMs}`,
    `SET LOCAL idle_in_transaction_session_timeout = ${remainingMs}`,
    'SET LOCAL client_min_messages = warning',
    // Every value but "off" waits for the disk, and the stronger ones are the operator's choice.
    `SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`,
  ];
}
