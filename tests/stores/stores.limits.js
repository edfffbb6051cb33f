import { SqliteSpentTokens } from 'pqveil/sqlite';
import { temporaryPath, times, zeros } from '../limits/sizes.js';

async function claimOnce(options) {
  const store = await SqliteSpentTokens.open({ path: temporaryPath('spent.sqlite'), ...options });
  await store.removeExpired();
  return store.claim({ keyId: 'ab'.repeat(32), nonce: zeros(32) });
}

export const inputs = [
  {
    name: 'spent tokens',
    usual: 20,
    largest: 4000,
    async prepare(size) {
      const store = await SqliteSpentTokens.open({ path: temporaryPath('spent.sqlite'), timeoutMs: 300_000 });
      const claim = () => store.claim({ keyId: 'ab'.repeat(32), nonce: crypto.getRandomValues(zeros(32)) });
      return async () => (await Promise.all(times(size, claim))).every(Boolean);
    },
  },
  {
    name: "a record's value",
    usual: 100,
    limit: 1024,
    async prepare(size) {
      const store = await SqliteSpentTokens.open({ path: temporaryPath('spent.sqlite') });
      return () => store.record({ space: 'ab'.repeat(32), key: zeros(32), value: zeros(size) });
    },
  },
  {
    name: "a store's timeoutMs",
    usual: 5000,
    limit: 3_600_000,
    prepare: (timeoutMs) => () => claimOnce({ timeoutMs }),
  },
  {
    name: "a store's graceMs",
    usual: 3_600_000,
    limit: Number.MAX_SAFE_INTEGER,
    beyond: 'invalid-argument',
    prepare: (graceMs) => () => claimOnce({ graceMs }),
  },
];
