// Servers with a key, and what their operators do to change its members.

import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { approvalFor, changeMembers, requestFromServers } from 'pqveil/threshold';
import { expectSigned, signing } from './checks.js';
import { HOST, startParties } from './processes.js';

export const fingerprintOf = ({ certificate }) =>
  new X509Certificate(certificate).fingerprint256.replaceAll(':', '').toLowerCase();

export async function deploy(folder, home, count, options) {
  const group = await startParties(folder, { home, count, ...options });
  const { call, identities, parties, paths, servers } = group;
  const ask = (request, more) => requestFromServers({ servers, request, ...more });
  const indices = () => parties.flatMap((entry, index) => (entry ? [index] : []));
  const { keyId } = await ask({ operation: 'setup' });
  const [publicKey] = (await ask({ operation: 'public-key', users: ['alice'] })).publicKeys;

  /** In order, since each learns the new ports of those that it dials. */
  async function restartAll(changesFor = () => ({})) {
    for (const index of indices()) await group.restart(index, changesFor(index));
  }

  /** Puts `operation` on the parties `targets` into every configuration, and gives the change. Nobody has approved it. */
  async function prepare(operation, ...targets) {
    const { epoch } = await ask({ operation: 'setup' });
    for (const index of targets) {
      if (operation !== 'add') await call(index, 'stop');
      paths[index] = join(folder, `share-${index}`);
      rmSync(paths[index], { force: true });
      identities[index] = await home.call('createIdentity');
      parties[index] = { host: HOST, port: 0, certificate: identities[index].certificate };
      if (operation === 'remove') parties[index] = servers[index] = null;
    }
    const members = indices().map((index) => ({ index, fingerprint: fingerprintOf(identities[index]) }));
    return { operation, keyId, epoch, members, ...(operation !== 'remove' && { newcomers: targets }) };
  }

  const approve = (change) => restartAll(() => ({ approval: approvalFor(change) }));
  const run = (change) => changeMembers({ servers, change });

  return {
    ...group,
    ask,
    indices,
    restartAll,
    prepare,
    approve,
    run,
    publicKey,
    async change(operation, ...targets) {
      const change = await prepare(operation, ...targets);
      await approve(change);
      await run(change);
      return change;
    },
    shares: () => paths.map((path) => existsSync(path) && readFileSync(path, 'hex')),
    /** Has three parties sign, among them `index`. */
    async expectSigning(index) {
      const three = [index, ...indices().filter((other) => other !== index)].slice(0, 3);
      const only = servers.map((server, at) => (three.includes(at) ? server : null));
      expectSigned(await ask(signing, { servers: only }), publicKey);
    },
  };
}
