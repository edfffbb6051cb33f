import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { approvalFor } from '../../threshold/index.ts';
import { FileShareStore, startParty } from '../../threshold/node/index.ts';
import { checkRuntime } from '../../threshold/node/tls.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { about } from '../errors.ts';
import { loadHooks } from '../hook.ts';
import { readApprovalFile } from '../party/approval.ts';
import { parseConfiguration } from '../party/configuration.ts';
import { filesIn } from '../party/folder.ts';
import { readIdentity, readPin } from '../party/pem.ts';
import { untilStopped } from '../party/stop.ts';
import { readText } from '../read.ts';
import { matcherOf } from '../secret.ts';
import { ADMIN_FLAGS, adminAddressOf, adminLine, startAdmin } from '../serve/admin.ts';
import { checkPageOrigin } from '../serve/cors.ts';
import { Metrics } from '../serve/metrics.ts';

type Authorize = Parameters<typeof startParty>[0]['authorize'];
type Hooks = { default: Authorize; approveRebuild?: Authorize };

async function credentialPolicy(path: string): Promise<Authorize> {
  const matches = matcherOf(path, await readText(path));
  return ({ credential }) => matches(credential);
}

function counting(authorize: Authorize, metrics: Metrics): Authorize {
  const count = metrics.counter('pqveil_party_requests_total', 'Requests that were judged.', 'decision', [
    'allowed',
    'refused',
  ]);
  return async (asked) => {
    let isAllowed = false;
    try {
      isAllowed = (await authorize(asked)) === true;
      return isAllowed;
    } finally {
      count(isAllowed ? 'allowed' : 'refused');
    }
  };
}

export const partyServe = command({
  summary: 'Run one party of a threshold key',
  details: `It needs a Node with X25519MLKEM768, such as Node 24. Without a hook, here or in
party.json, it serves only callers that have the secret in its credential.txt. A browser
gets a new share only if the hook's module also exports approveRebuild, and that agrees.`,
  isServer: true,
  operands: ['FOLDER'],
  flags: {
    hook: { value: 'MODULE', help: "Let this module's default export decide" },
    'allow-export': { help: "Take part in exporting users' secret keys, as allowExport in party.json does" },
    host: { value: 'ADDRESS', help: 'Where to listen, if not at the hosts in party.json' },
    timeout: { value: 'SECONDS', help: 'How long to wait for each message (default: 10)' },
    'cors-origin': {
      value: 'ORIGIN',
      multiple: true,
      help: 'Let pages on this origin call, beside those in party.json; may be repeated',
    },
    ...ADMIN_FLAGS,
  },
  async run([folder], flags, output) {
    const seconds = integer('timeout', flags.timeout, 1, 3600);
    const admin = adminAddressOf(flags);
    const pages = flags['cors-origin']?.map(checkPageOrigin) ?? [];
    checkRuntime();
    const stopped = untilStopped();
    const files = filesIn(folder);
    const { index, peers, own, clients, origins, hook, allowExport } = await about(
      files.configuration,
      async () => parseConfiguration(await readText(files.configuration)),
    );
    const parties = await Promise.all(
      peers.map(async (peer, at) =>
        peer === null || peer === 'browser'
          ? peer
          : { ...peer, certificate: await readPin(files.certificate(at)) },
      ),
    );
    const identity = await readIdentity(files.key, files.certificate(index));
    const tls = clients.isSecure ? await readIdentity(files.httpsKey, files.httpsCertificate) : undefined;
    const module = flags.hook ?? (hook && resolve(folder, hook));
    const hooks: Hooks = module
      ? await loadHooks<Hooks>(module, 'approveRebuild')
      : { default: await credentialPolicy(files.credential) };

    const store = await FileShareStore.open({ path: files.share });
    try {
      let isListening = false;
      const metrics = new Metrics();
      const adminUrl = await startAdmin(admin, { checks: { listening: () => isListening }, metrics }, output);
      const server = await about(folder, () =>
        startParty({
          index,
          store,
          identity,
          parties,
          listen: { host: flags.host ?? own.host, port: own.port },
          // Plain HTTP never leaves loopback.
          clients: {
            host: (tls && flags.host) ?? clients.host,
            port: clients.port,
            tls,
            origins: [...(origins ?? []), ...pages],
          },
          authorize: counting(hooks.default, metrics),
          approveRebuild: peers.includes('browser') ? hooks.approveRebuild : undefined,
          // Read for each change, so that deleting the file withdraws the approval.
          approval: async () =>
            existsSync(files.approval) ? approvalFor(await readApprovalFile(files.approval)) : undefined,
          allowExport: flags['allow-export'] || allowExport,
          timeoutMs: seconds && seconds * 1000,
          onError: output.warn,
        }),
      );
      isListening = true;
      const { url } = server;
      output.result({ index, url, adminUrl }, `Party ${index} is listening on ${url}${adminLine(adminUrl)}`);
      await stopped;
      isListening = false;
      await server.close();
    } finally {
      await store.close();
    }
  },
});
