// One of the two servers, as a process of its own. It keeps a share of each account's master key.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createIdentity, startParty } from 'pqveil/threshold/node';
import { accountHooks } from './accounts.js';
import { readJson, writeJson } from './json-file.js';

process.on('disconnect', () => process.exit());

const [{ folder }] = await once(process, 'message');
mkdirSync(folder, { recursive: true, mode: 0o700 });

// Every share records the servers' certificates, so an identity must outlive its process.
const identityPath = join(folder, 'identity.json');
if (!readJson(identityPath)) writeJson(identityPath, createIdentity());
const identity = readJson(identityPath);

// Only the certificate leaves this process.
process.send?.({ certificate: identity.certificate });
const [{ index, parties, origins }] = await once(process, 'message');

const { url, port } = await startParty({
  index,
  identity,
  parties,
  clients: { host: '127.0.0.1', port: 0, origins },
  ...accountHooks(folder),
});
process.send?.({ url, port });
