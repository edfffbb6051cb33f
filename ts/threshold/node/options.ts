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
import type { ShareStore } from '../keeper.ts';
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
  /** A checked copy, with its users as bytes. */
  request: ThresholdRequest<Uint8Array>;
  /** What the caller presented. */
  credential: string;
  /** The index of the party that the caller asks to play, if it does. */
  party: number | undefined;
}

/** What `startParty()` takes. */
export interface PartyOptions {
  /** Which of the three it is. */
  index: 0 | 1 | 2;
  /** A function picks the store of an authorised call's account. It must give the same object each time. */
  store: ShareStore | ((call: PartyCall) => ShareStore | Promise<ShareStore>);
  /** Its key and certificate among its peers, from `createIdentity()`. */
  identity: Identity;
  /** Parties 0, 1 and 2, the same at each of them. At most one is `'browser'`. */
  parties: readonly PartyEntry[];
  /** Where to listen for peers. The default is this party's entry. */
  listen?: Endpoint | undefined;
  /** Where to listen for callers. */
  clients: ClientsEndpoint;
  /** Only `true` allows the call. */
  authorize(call: PartyCall): boolean | Promise<boolean>;
  /** Whether this party takes part in an export that `authorize` allows. The default is `false`. */
  allowExport?: boolean | undefined;
  /** How many milliseconds to wait for each handshake, call, hook and message. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Told of each call that fails or is refused. By default, faults of this party go to `console.error`. */
  onError?: ((error: PqveilError) => void) | undefined;
}

/** @internal */
export interface Settings extends PartyOptions {
  listen: Endpoint;
  allowExport: boolean;
  timeoutMs: number;
  onError(error: PqveilError): void;
  /** Each server's certificate's, by index. */
  fingerprints: (string | undefined)[];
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

function checkParties(parties: readonly PartyEntry[]): Settings['fingerprints'] {
  if (!Array.isArray(parties) || parties.length !== 3) refuse('parties must be an array of three entries.');
  const fingerprints = Array.from(parties, (entry: PartyEntry, index) => {
    if (entry === 'browser') return undefined;
    const name = `parties[${index}]`;
    checkEndpoint(name, named(name, entry, ['host', 'port', 'certificate']));
    return readCertificate(name, entry.certificate).fingerprint256;
  });
  if (new Set(fingerprints).size === 3) return fingerprints;
  return refuse('Each party needs a certificate of its own, and only one may be a browser.');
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
  if (error.code === 'internal' || error.code === 'storage-failed') console.error(error);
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
      'allowExport',
      'timeoutMs',
      'onError',
    ],
  );
  if (![0, 1, 2].includes(index)) refuse('index must be 0, 1 or 2.');
  if (typeof authorize !== 'function') throw invalid('authorize', 'a function', authorize);
  const fingerprints = checkParties(parties);
  if (checkIdentity('identity', identity).fingerprint256 !== fingerprints[index])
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
    fingerprints,
    browser: parties.includes('browser') ? parties.indexOf('browser') : undefined,
  };
}
