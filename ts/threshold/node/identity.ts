/** Self-signed X.509 certificates, which `node:crypto` can read but not make. */
import {
  generateKeyPairSync,
  type KeyPairKeyObjectResult,
  randomBytes,
  sign,
  X509Certificate,
} from 'node:crypto';
import { isIPv4, isIPv6 } from 'node:net';
import { named } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { checkRuntime } from './tls.ts';

/** A private key and its certificate, in PEM. */
export interface Identity {
  key: string;
  certificate: string;
}

const MAX_HOSTS = 64;
const DAY_MS = 86_400_000;

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const oid = (hex: string) => der(6, Buffer.from(hex, 'hex'));

const ML_DSA_65 = oid('608648016503040312');
const ECDSA_WITH_SHA256 = oid('2a8648ce3d040302');
const COMMON_NAME = oid('550403');
const SUBJECT_ALT_NAME = oid('551d11');
const EXTENDED_KEY_USAGE = oid('551d25');
const SERVER_AUTH = oid('2b06010505070301');
const VERSION_3 = der(0xa0, der(2, Buffer.from([2])));
/** RFC 5280's date for a certificate that does not expire. */
const NEVER = Date.UTC(9999, 11, 31, 23, 59, 59);

function time(milliseconds: number): Buffer {
  const text = new Date(milliseconds).toISOString().replace(/[-:T]|\.\d+/g, '');
  return text < '2050' ? der(0x17, Buffer.from(text.slice(2))) : der(0x18, Buffer.from(text));
}

function altName(host: string): Buffer {
  if (typeof host !== 'string' || !/^[\w.:-]{1,253}$/.test(host) || host.includes(':') !== isIPv6(host))
    throw new PqveilError(
      'invalid-argument',
      'Each host must be an ASCII name or an IP address, with no port.',
    );
  if (isIPv4(host)) return der(0x87, Buffer.from(host.split('.').map(Number)));
  if (!isIPv6(host)) return der(0x82, Buffer.from(host));
  const halves = new URL(`http://[${host}]`).hostname.slice(1, -1).split('::');
  const [head, tail = ''] = halves.map((half) =>
    half.replace(/(\w+):?/g, (_, word) => word.padStart(4, '0')),
  );
  return der(0x87, Buffer.from(head + tail.padStart(32 - head.length, '0'), 'hex'));
}

function serverExtensions(hosts: readonly string[]): Buffer {
  if (!Array.isArray(hosts) || hosts.length === 0 || hosts.length > MAX_HOSTS)
    throw new PqveilError('invalid-argument', `hosts must be an array of 1 to ${MAX_HOSTS} names.`);
  const names = sequence(SUBJECT_ALT_NAME, der(4, sequence(...Array.from(hosts, altName))));
  return der(0xa3, sequence(names, sequence(EXTENDED_KEY_USAGE, der(4, sequence(SERVER_AUTH)))));
}

function mlDsaKeys(): KeyPairKeyObjectResult {
  try {
    // Node 20's types do not know the name.
    return generateKeyPairSync('ml-dsa-65' as 'ed25519');
  } catch (cause) {
    throw new PqveilError('unsupported-runtime', 'This Node cannot make ML-DSA keys. Use Node 24.', {
      cause,
    });
  }
}

/**
 * A party's identity among its peers: ML-DSA-65, with no expiry.
 * With `hosts`, one for HTTPS and WSS instead: ECDSA on P-256, which browsers know, for a year.
 */
export function createIdentity(options: { hosts?: readonly string[] | undefined } = {}): Identity {
  const { hosts } = named('createIdentity()', options, ['hosts']);
  checkRuntime();
  const isForWeb = hosts !== undefined;
  const extensions = isForWeb ? [serverExtensions(hosts)] : [];
  const { privateKey, publicKey } = isForWeb
    ? generateKeyPairSync('ec', { namedCurve: 'P-256' })
    : mlDsaKeys();
  const algorithm = sequence(isForWeb ? ECDSA_WITH_SHA256 : ML_DSA_65);
  // TLS looks a trusted certificate up by its name, so each needs its own.
  const label = Buffer.from(`pqveil party ${randomBytes(8).toString('hex')}`);
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, label))));
  const body = sequence(
    VERSION_3,
    der(2, Buffer.from([1]), randomBytes(15)),
    algorithm,
    name,
    sequence(time(Date.now() - DAY_MS), time(isForWeb ? Date.now() + 365 * DAY_MS : NEVER)),
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
    ...extensions,
  );
  const signature = der(3, Buffer.from([0]), sign(isForWeb ? 'sha256' : null, body, privateKey));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    certificate: new X509Certificate(sequence(body, algorithm, signature)).toString(),
  };
}
