import { createPrivateKey, X509Certificate } from 'node:crypto';
import {
  count,
  flag,
  invalid,
  named,
  optionalFunction,
  settingsList,
  string,
} from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { milliseconds } from '../../shared/checks/signal.ts';
import { DEFAULT_TIMEOUT_MS } from '../../shared/links/machine.ts';
import { readApproval } from '../change.ts';
import type { ShareStore } from '../keeper.ts';
import { MAX_PARTIES, type Member } from '../members.ts';
import type { ThresholdRequest } from '../request.ts';
import { isLoopback, isOrigin } from '../servers.ts';
import type { Identity } from './identity.ts';

/** A TCP address. */
export interface Endpoint {
  host: string;
  port: number;
}

/** Where a party listens for its peers, and the certificate that proves it. A `'browser'` calls in instead. */
export type PartyEntry = (Endpoint & { certificate: string }) | 'browser';

/** Where a party listens for its callers. */
export interface ClientsEndpoint extends Endpoint {
  /** It may be left out on loopback only. */
  tls?: Identity | undefined;
  /** The pages that may call, such as `https://app.example`. The default is none. */
  origins?: readonly string[] | undefined;
}

/** What a party decides on. */
export interface PartyCall {
  /** A checked copy, with its users as bytes. A change of members is shown as the refresh that ends it. */
  request: ThresholdRequest<Uint8Array>;
  /** What the caller presented. */
  credential: string;
  /** The index of the party that the caller asks to play, if it does. */
  party: number | undefined;
}

/** What `startParty()` takes. */
export interface PartyOptions {
  /** Which party it is, from 0 to 6. */
  index: number;
  /** A function picks the store of an authorised call's account. It must give the same object each time. */
  store: ShareStore | ((call: PartyCall) => ShareStore | Promise<ShareStore>);
  /** Its key and certificate among its peers, from `createIdentity()`. */
  identity: Identity;
  /**
   * Three to seven by index, with `null` where there is no party. At most one is `'browser'`. The set-up records them,
   * and from then on the stored list decides who is served.
   */
  parties: readonly (PartyEntry | null)[];
  /** Where to listen for peers. The default is this party's entry. */
  listen?: Endpoint | undefined;
  /** Where to listen for callers. */
  clients: ClientsEndpoint;
  /** Only `true` allows the call. */
  authorize(call: PartyCall): boolean | Promise<boolean>;
  /** This operator's approval of one rebuild, add or remove. A function gives it for an authorised call's account. */
  approval?: string | ((call: PartyCall) => string | undefined | Promise<string | undefined>) | undefined;
  /**
   * Only `true` lets an authorised caller get a new share as the browser, and so take over the account's keys.
   * Without this hook nobody may, whatever `approval` says.
   */
  approveRebuild?: ((call: PartyCall) => boolean | Promise<boolean>) | undefined;
  /** Whether this party takes part in an export that `authorize` allows. The default is `false`. */
  allowExport?: boolean | undefined;
  /** How many milliseconds to wait for each handshake, call, hook and message. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Told of each call that fails or is refused. By default, faults of this party and failed checks go to `console.error`. */
  onError?: ((error: PqveilError) => void) | undefined;
}

/** @internal */
export interface Settings extends PartyOptions {
  listen: Endpoint;
  allowExport: boolean;
  timeoutMs: number;
  onError(error: PqveilError): void;
  /** Whom the channels authenticate. */
  members: Member[];
  /** The index of the party that is a browser. */
  browser: number | undefined;
}

function refuse(message: string, cause?: unknown): never {
  throw new PqveilError('invalid-argument', message, { cause });
}

function checkEndpoint(name: string, { host, port }: Endpoint): Endpoint {
  if (string(`${name}.host`, host, 253) === '') refuse(`${name}.host must not be empty.`);
  if (count(`${name}.port`, port, 0) > 65_535) refuse(`${name}.port must be at most 65535.`);
  return { host, port };
}

function parsePem<T>(name: string, text: string, parse: (text: string) => T): T {
  string(name, text);
  try {
    return parse(text);
  } catch (cause) {
    const remedy = /\r(?!\n)/.test(text)
      ? 'Its lines end in CR alone. Change them to LF.'
      : 'Pass the text of its PEM file.';
    return refuse(`${name} cannot be read. ${remedy}`, cause);
  }
}

const readCertificate = (name: string, text: string) =>
  parsePem(`${name}.certificate`, text, (pem) => new X509Certificate(pem));

function checkIdentity(name: string, identity: Identity): X509Certificate {
  const { key, certificate } = named(name, identity, ['key', 'certificate']);
  const parsed = readCertificate(name, certificate);
  if (parsed.checkPrivateKey(parsePem(`${name}.key`, key, createPrivateKey))) return parsed;
  return refuse(`${name}.key is not the key of ${name}.certificate.`);
}

/** @internal As a membership spells it. */
export const fingerprintOf = ({ fingerprint256 }: { fingerprint256: string }) =>
  fingerprint256.replaceAll(':', '').toLowerCase();

function checkParties(parties: PartyOptions['parties']): Member[] {
  const misfit = `parties must be an array of 3 to ${MAX_PARTIES} entries.`;
  if (!Array.isArray(parties) || parties.length > MAX_PARTIES) refuse(misfit);
  const members = Array.from(parties as PartyOptions['parties']).flatMap((entry, index): Member[] => {
    if (entry === null) return [];
    if (entry === 'browser') return [{ index }];
    const name = `parties[${index}]`;
    checkEndpoint(name, named(name, entry, ['host', 'port', 'certificate']));
    return [{ index, fingerprint: fingerprintOf(readCertificate(name, entry.certificate)) }];
  });
  if (members.length < 3) refuse(misfit);
  if (new Set(members.map(({ fingerprint }) => fingerprint)).size === members.length) return members;
  return refuse('Each party needs a certificate of its own, and only one may be a browser.');
}

function checkApprovals({ approval, approveRebuild, parties }: PartyOptions): void {
  if (approval !== undefined && typeof approval !== 'function') readApproval(approval);
  if (optionalFunction('approveRebuild', approveRebuild) && !parties.includes('browser'))
    refuse(
      "approveRebuild is for a browser's share, and no party is one. Pass approval to rebuild a server's.",
    );
}

function checkClients(clients: ClientsEndpoint): void {
  const { host, tls, origins = [] } = named('clients', clients, ['host', 'port', 'tls', 'origins']);
  checkEndpoint('clients', clients);
  if (tls !== undefined) checkIdentity('clients.tls', tls);
  else if (!isLoopback(host)) refuse(`clients.host is ${host}, which is not loopback. Pass clients.tls.`);
  if (!Array.isArray(origins) || !settingsList('clients.origins', origins).every(isOrigin))
    refuse('clients.origins must be an array of origins like https://app.example, with no slash at the end.');
}

function logFault(error: PqveilError): void {
  if (['internal', 'storage-failed', 'inconsistent-peer'].includes(error.code)) console.error(error);
}

/** @internal */
export function checkOptions(options: PartyOptions): Settings {
  const { index, identity, parties, listen, clients, authorize, allowExport, timeoutMs, onError } = named(
    'startParty()',
    options,
    [
      'index',
      'store',
      'identity',
      'parties',
      'listen',
      'clients',
      'authorize',
      'approval',
      'approveRebuild',
      'allowExport',
      'timeoutMs',
      'onError',
    ],
  );
  if (!Number.isInteger(index) || index < 0 || index >= MAX_PARTIES)
    refuse(`index must be from 0 to ${MAX_PARTIES - 1}.`);
  if (typeof authorize !== 'function') throw invalid('authorize', 'a function', authorize);
  const members = checkParties(parties);
  checkApprovals(options);
  const own = members.find((member) => member.index === index);
  if (fingerprintOf(checkIdentity('identity', identity)) !== own?.fingerprint)
    refuse(`identity.certificate is not the certificate of parties[${index}].`);
  checkClients(clients);
  return {
    ...options,
    listen: checkEndpoint(
      'listen',
      listen === undefined ? (parties[index] as Endpoint) : named('listen', listen, ['host', 'port']),
    ),
    allowExport: flag('allowExport', allowExport),
    timeoutMs: milliseconds('timeoutMs', timeoutMs ?? DEFAULT_TIMEOUT_MS),
    onError: optionalFunction('onError', onError) ?? logFault,
    members,
    browser: parties.includes('browser') ? parties.indexOf('browser') : undefined,
  };
}
