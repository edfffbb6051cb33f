import { unseal } from '../../dist/wallet/backup-format.js';
import { backupOf, KiB, MiB } from '../limits/sizes.js';

export const inputs = [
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
