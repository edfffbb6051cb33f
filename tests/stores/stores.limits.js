// The pool, the spent-token store and a wallet's backups. The rest of the wallet is in browser.js.
import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { unseal } from '../../dist/wallet/backup-format.js';
import { backupOf, KiB, MiB, overlongProof, shortInput, temporaryPath, times, zeros } from '../limits/sizes.js';

async function pooled() {
  const [pool, { publicKey }] = [await VerifierPool.create({ workers: 1 }), await IssuerKey.generate()];
  return (options) => pool.verify({ publicKey, token: zeros(0), message: '', ...options });
}

async function claimOnce(options) {
  const store = await SqliteSpentTokens.open({ path: temporaryPath('spent.sqlite'), ...options });
  await store.removeExpired();
  return store.claim({ keyId: 'ab'.repeat(32), nonce: zeros(32) });
}

export const STORAGE = [
  overlongProof("a pool's token", async () => {
    const verify = await pooled();
    return [zeros(0), (token) => verify({ token })];
  }),
  shortInput(
    "a pool's message",
    async () => {
      const verify = await pooled();
      return (message) => verify({ message });
    },
    { within: ['false'] },
  ),
  {
    name: "a pool's queue",
    usual: 10,
    limit: 129,
    beyond: 'busy',
    async prepare(size) {
      const verify = await pooled();
      return () => Promise.all(times(size, () => verify()));
    },
  },
  {
    name: "a pool's workers",
    usual: 1,
    limit: 1024,
    largest: 2,
    prepare: (workers) => () => VerifierPool.create({ workers }),
  },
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
  {
    name: "a wallet's backup",
    usual: 100 * KiB,
    limit: 32 * MiB,
    prepare(size) {
      const sealUnder = backupOf(Math.min(size, 40 * MiB));
      return async () => unseal(await sealUnder('a passphrase'), 'a passphrase');
    },
  },
];
