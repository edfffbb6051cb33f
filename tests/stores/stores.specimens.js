import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from './support/postgres.js';
import { openStore } from './support/stores.js';

export async function specimens(atEnd) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-specimens-'));
  const postgres = await startPostgres();
  const stores = [
    await openStore({ path: join(folder, 'spent.db') }),
    await openStore({ connectionString: await postgres.newDatabase() }),
  ];
  atEnd(async () => {
    for (const store of stores) await store.close();
    await postgres.remove();
    rmSync(folder, { recursive: true });
  });
  return stores;
}
