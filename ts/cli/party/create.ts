/** Making parties' folders. Nothing is ever replaced. */
import { randomBytes, X509Certificate } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_PARTIES } from '../../threshold/members.ts';
import { createIdentity } from '../../threshold/node/index.ts';
import { integer } from '../arguments.ts';
import { CommandError, usage } from '../errors.ts';
import { type NewFile, writeFiles, writing } from '../write.ts';
import { checkSettings, formatConfiguration, type Settings } from './configuration.ts';
import { filesIn, localFolder } from './folder.ts';
import { formatServers, SERVERS_FILE } from './servers-file.ts';

export const FIRST_PORT = 8790;

/** The flags of a command that makes all parties at once. Each party takes two ports. */
export const LOCAL_FLAGS = {
  count: { value: 'N', help: `For all on this machine: how many parties, 3 to ${MAX_PARTIES} (default: 3)` },
  port: { value: 'N', help: `For all on this machine: the first of two ports each (default: ${FIRST_PORT})` },
} as const;

export function layoutOf(flags: { count: string | undefined; port: string | undefined }) {
  const count = integer('count', flags.count, 3, MAX_PARTIES) ?? 3;
  return { count, firstPort: integer('port', flags.port, 1, 65_536 - 2 * count) ?? FIRST_PORT };
}

/** The callers' ports follow those of the `count` peers. */
export const loopbackClients = (firstPort: number, count: number, index: number) =>
  `http://127.0.0.1:${firstPort + count + index}`;

function checkFlags(settings: Settings) {
  try {
    return checkSettings(settings);
  } catch (error) {
    throw usage((error as Error).message);
  }
}

function plan(folder: string, settings: Settings): { files: NewFile[]; certificate: string } {
  const { clients } = checkFlags(settings);
  const paths = filesIn(folder);
  const { key, certificate } = createIdentity();
  const files: NewFile[] = [
    { path: paths.key, data: key, isSecret: true },
    { path: paths.certificate(settings.index), data: certificate },
    { path: paths.credential, data: `${randomBytes(32).toString('base64url')}\n`, isSecret: true },
    { path: paths.configuration, data: formatConfiguration(settings) },
  ];
  if (clients.isSecure) {
    const https = createIdentity({ hosts: [clients.host] });
    files.push(
      { path: paths.httpsKey, data: https.key, isSecret: true },
      { path: paths.httpsCertificate, data: https.certificate },
    );
  }
  return { files, certificate };
}

function write(files: NewFile[]): void {
  const taken = files.find(({ path }) => existsSync(path));
  if (taken) throw new CommandError('exists', `${taken.path} exists. Choose a new folder.`);
  for (const folder of new Set(files.map(({ path }) => dirname(path))))
    writing(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  writeFiles(files);
}

/** Gives what the other operators need. */
export function createOne(folder: string, settings: Settings) {
  const { files, certificate } = plan(folder, settings);
  write(files);
  return {
    certificateFile: filesIn(folder).certificate(settings.index),
    fingerprint: new X509Certificate(certificate).fingerprint256,
  };
}

/** Parties on loopback that pin each other, and the file for their client. */
export function createAll(parent: string, { count, firstPort }: ReturnType<typeof layoutOf>) {
  const indices = [...Array(count).keys()];
  const parties = indices.map((index) => `127.0.0.1:${firstPort + index}`);
  const servers = indices.map((index) => ({
    url: loopbackClients(firstPort, count, index),
    credentialFile: filesIn(localFolder('.', index)).credential,
  }));
  const files = indices.flatMap((index) => {
    const own = plan(localFolder(parent, index), { index, parties, clients: servers[index].url });
    const pins = indices
      .filter((peer) => peer !== index)
      .map((peer) => ({
        path: filesIn(localFolder(parent, peer)).certificate(index),
        data: own.certificate,
      }));
    return [...own.files, ...pins];
  });
  const serversFile = join(parent, SERVERS_FILE);
  write([...files, { path: serversFile, data: formatServers(servers) }]);
  return { serversFile };
}
