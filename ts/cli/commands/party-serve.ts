import { resolve } from 'node:path';
import { FileShareStore, startParty } from '../../threshold/node/index.ts';
import { checkRuntime } from '../../threshold/node/tls.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { about } from '../errors.ts';
import { loadHook } from '../hook.ts';
import { parseConfiguration } from '../party/configuration.ts';
import { filesIn } from '../party/folder.ts';
import { readIdentity, readPin } from '../party/pem.ts';
import { untilStopped } from '../party/stop.ts';
import { readText } from '../read.ts';
import { matcherOf } from '../secret.ts';

type Authorize = Parameters<typeof startParty>[0]['authorize'];

async function credentialPolicy(path: string): Promise<Authorize> {
  const matches = matcherOf(path, await readText(path));
  return ({ credential }) => matches(credential);
}

export const partyServe = command({
  summary: 'Run one party of a threshold key',
  details: `It needs a Node with X25519MLKEM768, such as Node 24. Without a hook, here or in
party.json, it serves only callers that have the secret in its credential.txt.`,
  isServer: true,
  operands: ['FOLDER'],
  flags: {
    hook: { value: 'MODULE', help: "Let this module's default export decide" },
    'allow-export': { help: "Take part in exporting users' secret keys, as allowExport in party.json does" },
    host: { value: 'ADDRESS', help: 'Where to listen, if not at the hosts in party.json' },
    timeout: { value: 'SECONDS', help: 'How long to wait for each message (default: 10)' },
  },
  async run([folder], flags, output) {
    const seconds = integer('timeout', flags.timeout, 1, 3600);
    checkRuntime();
    const stopped = untilStopped();
    const files = filesIn(folder);
    const { index, peers, own, clients, origins, hook, allowExport } = await about(
      files.configuration,
      async () => parseConfiguration(await readText(files.configuration)),
    );
    const parties = await Promise.all(
      peers.map(async (peer, at) =>
        peer === 'browser' ? peer : { ...peer, certificate: await readPin(files.certificate(at)) },
      ),
    );
    const identity = await readIdentity(files.key, files.certificate(index));
    const tls = clients.isSecure ? await readIdentity(files.httpsKey, files.httpsCertificate) : undefined;
    const module = flags.hook ?? (hook && resolve(folder, hook));
    const authorize = await (module ? loadHook<Authorize>(module) : credentialPolicy(files.credential));

    const store = await FileShareStore.open({ path: files.share });
    try {
      const server = await about(folder, () =>
        startParty({
          index,
          store,
          identity,
          parties,
          listen: { host: flags.host ?? own.host, port: own.port },
          // Plain HTTP never leaves loopback.
          clients: { host: (tls && flags.host) ?? clients.host, port: clients.port, tls, origins },
          authorize,
          allowExport: flags['allow-export'] || allowExport,
          timeoutMs: seconds && seconds * 1000,
          onError: output.warn,
        }),
      );
      output.result({ index, url: server.url }, `Party ${index} is listening on ${server.url}`);
      await stopped;
      await server.close();
    } finally {
      await store.close();
    }
  },
});
