/** A client's servers.json: where the parties listen, and the credential for each. */
import { dirname, resolve } from 'node:path';
import { MAX_PARTIES } from '../../threshold/members.ts';
import { about } from '../errors.ts';
import { fileOrInside, readText } from '../read.ts';
import { checkSecret } from '../secret.ts';
import { CLIENTS_FORM, parseClients } from './address.ts';
import { formatJson, malformed, onlyFields, parseJson } from './json.ts';

const FORMAT = 'pqveil-party-servers';
export const SERVERS_FILE = 'servers.json';

interface Entry {
  url: string;
  credentialFile: string;
}

export const formatServers = (servers: Entry[]) => formatJson(FORMAT, { servers });

function parseServers(text: string): (Entry | null)[] {
  const { servers } = parseJson(text, FORMAT, ['servers']);
  if (!Array.isArray(servers) || servers.length > MAX_PARTIES || servers.filter(Boolean).length < 3)
    throw malformed(`There must be 3 to ${MAX_PARTIES} servers, in the order of their indices.`);
  return servers.map((entry, index) => {
    if (entry === null) return null;
    const { url, credentialFile } = onlyFields(`Server ${index}`, entry, ['url', 'credentialFile']);
    if (!parseClients(url)) throw malformed(`The url of server ${index} must be ${CLIENTS_FORM}.`);
    if (typeof credentialFile !== 'string' || credentialFile === '')
      throw malformed(`Server ${index} needs a credentialFile.`);
    return { url: new URL(String(url)).origin, credentialFile };
  });
}

/** `place` is the file, or its folder. */
export async function readServers(place: string): Promise<({ url: string; credential: string } | null)[]> {
  const path = fileOrInside(place, SERVERS_FILE);
  const entries = await about(path, async () => parseServers(await readText(path)));
  return Promise.all(
    entries.map(async (entry) => {
      if (entry === null) return null;
      const { url, credentialFile } = entry;
      const file = resolve(dirname(path), credentialFile);
      return { url, credential: checkSecret(file, await readText(file)) };
    }),
  );
}
