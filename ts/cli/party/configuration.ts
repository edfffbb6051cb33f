/** A party's party.json. */

import { MAX_PARTIES } from '../../threshold/members.ts';
import { isOrigin } from '../../threshold/servers.ts';
import { CLIENTS_FORM, PEER_FORM, parseClients, parsePeer } from './address.ts';
import { formatJson, malformed, parseJson } from './json.ts';

const FORMAT = 'pqveil-party';

export interface Settings {
  index: number;
  parties: string[];
  clients: string;
}

export const formatConfiguration = (settings: Settings) => formatJson(FORMAT, settings);

function checkParties(parties: unknown, index: number) {
  const misfit = () => malformed(`There must be 3 to ${MAX_PARTIES} parties, in the order of their indices.`);
  if (!Array.isArray(parties) || parties.length > MAX_PARTIES) throw misfit();
  const peers = parties.map((text, at) => {
    const peer = parsePeer(text);
    if (peer === undefined) throw malformed(`The address of party ${at} must be ${PEER_FORM}.`);
    return peer;
  });
  if (peers.filter(Boolean).length < 3) throw misfit();
  const own = peers[index];
  if (!own) throw malformed(`The parties must include this one, party ${index}.`);
  if (own === 'browser' || peers.filter((peer) => peer === 'browser').length > 1)
    throw malformed('Only one party can be the browser, and not this one.');
  return { peers, own };
}

export function checkSettings(
  settings: Partial<Record<keyof Settings | 'origins' | 'hook' | 'allowExport', unknown>>,
) {
  const { index, origins = [], hook, allowExport = false } = settings;
  if (typeof index !== 'number' || !Number.isInteger(index) || index < 0 || index >= MAX_PARTIES)
    throw malformed(`index must be a number from 0 to ${MAX_PARTIES - 1}.`);
  const clients = parseClients(settings.clients);
  if (!clients) throw malformed(`The clients' address must be ${CLIENTS_FORM}.`);
  if (!Array.isArray(origins) || !origins.every(isOrigin))
    throw malformed('origins must be a list like ["https://app.example"], with no path or final slash.');
  if (hook !== undefined && (typeof hook !== 'string' || hook === ''))
    throw malformed("hook must be a module's path.");
  if (typeof allowExport !== 'boolean') throw malformed('allowExport must be true or false.');
  const addresses = checkParties(settings.parties, index);
  return { index, ...addresses, clients, origins: origins as string[], hook, allowExport } as const;
}

export const parseConfiguration = (text: string) =>
  checkSettings(parseJson(text, FORMAT, ['index', 'parties', 'clients', 'origins', 'hook', 'allowExport']));

/** The text of a valid party.json, with new addresses for some indices and all else kept. */
export function withAddresses(text: string, addresses: Map<number, string>): string {
  const fields = JSON.parse(text);
  for (const [index, address] of addresses) fields.parties[index] = address;
  const changed = formatJson(FORMAT, {
    ...fields,
    parties: Array.from(fields.parties, (entry) => entry ?? 'none'),
  });
  parseConfiguration(changed);
  return changed;
}
