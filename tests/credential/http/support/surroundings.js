import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { afterAll, afterEach, vi } from 'vitest';

/** A store for all of a file's tests, whose clocks are put back after each. */
export async function sharedStore() {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-'));
  const store = await SqliteSpentTokens.open({ path: join(folder, 'records.db') });
  afterEach(() => vi.useRealTimers());
  afterAll(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  return store;
}

/** Stops the clock. Use times to come, since the store drops what has expired by the real one. */
export const setClock = (time) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
