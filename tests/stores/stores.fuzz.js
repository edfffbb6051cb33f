// What the stores of spent tokens read back. The drivers parse the rest, and no row of tokens is ever read.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PostgresSpentTokens } from 'pqveil/postgres';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { mutateText } from '../fuzz/mutations.js';

const TOKEN = { keyId: 'ab'.repeat(32), nonce: new Uint8Array(32) };

/** Runs `use` on a file with these bytes, and gives what the file then holds. */
async function withFile(bytes, use) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-fuzz-'));
  const path = join(folder, 'spent.sqlite');
  try {
    writeFileSync(path, bytes);
    const store = await SqliteSpentTokens.open({ path, timeoutMs: 60_000 });
    await use(store).finally(() => store.close());
    return readFileSync(path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function useStore(store) {
  assert.equal(typeof (await store.claim(TOKEN)), 'boolean');
  await store.removeExpired();
}

/** A stand-in for a pool, whose database has all the tables and this version. */
async function checkVersion(version) {
  const names = 'pqveil_schema pqveil_keys pqveil_spent pqveil_records';
  const row = { schema: 'public', names, version, id: crypto.randomUUID() };
  const query = async () => ({ rows: [row] });
  const connect = async () => ({ query, release() {}, on() {}, off() {} });
  await (await PostgresSpentTokens.connect({ pool: { connect, totalCount: 0 } })).close();
  assert.ok([1, 2].includes(Number(version)));
}

export const targets = [
  {
    name: 'SQLite file',
    cases: 0,
    prepare: async () => ({
      samples: [await withFile('', useStore)],
      check: (bytes) => withFile(bytes, useStore),
    }),
  },
  {
    name: "PostgreSQL schema's version",
    cases: 20,
    prepare: () => ({ samples: ['1', '2'], mutate: mutateText, check: checkVersion }),
  },
];
