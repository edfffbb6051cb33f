/** A party's party.json. */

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
  if (!Array.isArray(parties) || parties.length !== 3)
    throw malformed('There must be three parties, in the order of their indices.');
  const peers = parties.map((text, at) => {
    const peer = parsePeer(text);
    if (!peer) throw malformed(`The address of party ${at} must be ${PEER_FORM}.`);
    return peer;
  });
  const own = peers[index];
  if (own === 'browser' || peers.filter((peer) => peer === 'browser').length > 1)
    throw malformed('Only one party can be the browser, and not this one.');
  return { peers, own };
}

export function checkSettings(
  settings: Partial<Record<keyof Settings | 'origins' | 'hook' | 'allowExport', unknown>>,
) {
  const { index, origins = [], hook, allowExport = false } = settings;
  if (index !== 0 && index !== 1 && index !== 2) throw malformed('index must be the number 0, 1 or 2.');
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
