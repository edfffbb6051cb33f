// One of the two servers, as a process of its own. It keeps a share of each account's master key.
// Its Node is new enough to run TypeScript as it is, so this file and its imports use only syntax that can be erased.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createIdentity, startParty } from 'pqveil/threshold/node';
import { readOrCreate } from '../files.ts';
import { accountHooks } from './accounts.ts';
import type { Orders, Replies } from './messages.ts';

process.on('disconnect', () => process.exit());

const reply = (message: Replies[keyof Replies]) => process.send?.(message);
const nextOrder = async <Step extends keyof Orders>(): Promise<Orders[Step]> =>
  (await once(process, 'message'))[0];

const { folder } = await nextOrder<'identify'>();
mkdirSync(folder, { recursive: true, mode: 0o700 });

// Every share records the servers' certificates, so an identity must outlive its process.
const identity: ReturnType<typeof createIdentity> = JSON.parse(
  await readOrCreate(join(folder, 'identity.json'), () => JSON.stringify(createIdentity())),
);

// Only the certificate leaves this process.
reply({ certificate: identity.certificate });
const { index, parties, origins } = await nextOrder<'start'>();

const { url, port } = await startParty({
  index,
  identity,
  parties,
  clients: { host: '127.0.0.1', port: 0, origins },
  ...accountHooks(folder),
});
reply({ url, port });
