/** The names of a party's files. */
import { join } from 'node:path';

export const filesIn = (folder: string) => ({
  configuration: join(folder, 'party.json'),
  key: join(folder, 'identity.key'),
  certificate: (index: number) => join(folder, `party-${index}.crt`),
  httpsKey: join(folder, 'https.key'),
  httpsCertificate: join(folder, 'https.crt'),
  credential: join(folder, 'credential.txt'),
  approval: join(folder, 'approval.txt'),
  share: join(folder, 'share'),
});

/** Where one of the parties that were made together lives. */
export const localFolder = (parent: string, index: number) => join(parent, `party-${index}`);
