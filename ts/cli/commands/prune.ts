import { rmSync } from 'node:fs';
import { command } from '../command.ts';
import { isNamed } from '../issuer-keys.ts';
import { publicFile, readEntries, schedulePath, secretPath, withLock } from '../key-folder.ts';
import { formatSchedule, isExpired } from '../schedule.ts';
import { removeRecord } from '../store-record.ts';
import { writeFiles, writing } from '../write.ts';

export const prune = command({
  summary: "Delete an issuer's expired keys",
  details: `It deletes their .key and .store files from FOLDER, and their entries from its schedule.
The newest key of credentials or balances always stays, for its name and schema.`,
  operands: ['FOLDER'],
  flags: {},
  async run([folder], _, output) {
    const deleted = await withLock(folder, async () => {
      const entries = await readEntries(folder);
      // The next rotation takes the name and the schema from the newest key.
      const expired = entries.slice(isNamed(entries.at(0)?.publicKey) ? 1 : 0).filter(isExpired);
      // Secrets go first, so that an interruption leaves none that the schedule has forgotten.
      for (const { publicKey } of expired) {
        writing(folder, () => rmSync(secretPath(folder, publicKey), { force: true }));
        removeRecord(folder, publicKey);
      }
      const kept = entries.filter((entry) => !expired.includes(entry));
      if (expired.length > 0)
        writeFiles([publicFile(folder, schedulePath(folder), formatSchedule(kept))], true);
      return expired.map(({ publicKey }) => publicKey.keyId);
    });
    output.result(
      { deleted },
      deleted.map((keyId) => `Deleted ${keyId}`).join('\n') || 'There is no key to delete.',
    );
  },
});
