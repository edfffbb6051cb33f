// One of the two servers, as a process of its own. It keeps a share of each account's master key.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createIdentity, FileShareStore, startParty } from 'pqveil/threshold/node';

const MAX_ACCOUNTS = 500;
const HOST = '127.0.0.1';

process.on('disconnect', () => process.exit());

// Only the certificate leaves this process.
const identity = createIdentity();
process.send?.({ certificate: identity.certificate });
const [{ index, parties, origins, folder }] = await once(process, 'message');
mkdirSync(folder, { recursive: true, mode: 0o700 });

/** @type {Map<string, Promise<FileShareStore>>} */
const stores = new Map();

/**
 * A credential is its account's name, so it reaches no other account's key.
 * @param {{ credential: string }} call
 */
function storeOf({ credential }) {
  const path = join(folder, createHash('sha256').update(credential).digest('hex'));
  const store = stores.get(credential) ?? FileShareStore.open({ path });
  stores.set(credential, store);
  store.catch(() => stores.delete(credential));
  return store;
}

const { url, port } = await startParty({
  index,
  identity,
  parties,
  store: storeOf,
  clients: { host: HOST, port: 0, origins },
  authorize: ({ credential }) =>
    /^[\da-f]{64}$/.test(credential) && (stores.has(credential) || stores.size < MAX_ACCOUNTS),
});
process.send?.({ url, port });
