import { anyBytes, type BytesOrString, input, invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';

export const MAX_USERS = 256;
const MAX_USER_BYTES = 1024;
const DIGEST_BYTES = 32;

/** In the order of their numbers in the module. */
export const OPERATIONS = ['setup', 'refresh', 'public-key', 'sign', 'export'] as const;

/** What the parties do. Each must be given the same one. */
export type ThresholdRequest<User = BytesOrString> =
  | { operation: 'setup' | 'refresh' }
  | { operation: 'public-key' | 'export'; users: readonly User[] }
  | { operation: 'sign'; users: readonly User[]; digests: readonly Uint8Array[] };

/** A signature on secp256k1. */
export interface EcdsaSignature {
  /** `r ‖ s`, with a low s: 64 bytes. */
  signature: Uint8Array<ArrayBuffer>;
  /** The id with which the public key can be recovered from the signature. */
  recovery: number;
}

/** What each operation gives. Lists are in the order of the users, and a public key is a compressed point. */
export interface ThresholdResults {
  setup: { keyId: string; epoch: number };
  refresh: { keyId: string; epoch: number };
  'public-key': { publicKeys: Uint8Array<ArrayBuffer>[] };
  sign: { publicKeys: Uint8Array<ArrayBuffer>[]; signatures: EcdsaSignature[] };
  /** A share is for its user's eyes alone: with a second, it is the user's key. */
  export: { publicKeys: Uint8Array<ArrayBuffer>[]; shares: Uint8Array<ArrayBuffer>[] };
}

/** What `Party.run()` gives for a request. */
export type ThresholdResult<R extends ThresholdRequest = ThresholdRequest> = ThresholdResults[R['operation']];

function list(
  name: string,
  value: unknown,
  item: (name: string, value: unknown) => Uint8Array,
): Uint8Array[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  if (value.length === 0) throw new PqveilError('invalid-argument', `${name} is empty. Pass at least one.`);
  if (value.length > MAX_USERS)
    throw new PqveilError('too-large', `A request has at most ${MAX_USERS} ${name}. Split it.`);
  return Array.from(value, (each, index) => new Uint8Array(item(`${name}[${index}]`, each)));
}

function user(name: string, value: unknown): Uint8Array {
  const bytes = input(name, value);
  if (bytes.length <= MAX_USER_BYTES) return bytes;
  throw new PqveilError('too-large', `${name} is longer than the limit of ${MAX_USER_BYTES} bytes.`);
}

function digest(name: string, value: unknown): Uint8Array {
  const bytes = anyBytes(name, value);
  if (bytes.length === DIGEST_BYTES) return bytes;
  const message = `${name} has ${bytes.length} bytes, not ${DIGEST_BYTES}. Pass the message's hash.`;
  throw new PqveilError('invalid-argument', message);
}

/** A checked copy, with its users as bytes. Authorise and run the copy, which no one else can change. */
export function checkRequest(request: ThresholdRequest): ThresholdRequest<Uint8Array> {
  const all: { operation: ThresholdRequest['operation']; users?: unknown; digests?: unknown } = request;
  const { operation, users, digests } = named('a request', all, ['operation', 'users', 'digests']);
  switch (operation) {
    case 'setup':
    case 'refresh':
      named(`a ${operation} request`, all, ['operation']);
      return { operation };
    case 'public-key':
    case 'export':
      named(`the ${operation} request`, all, ['operation', 'users']);
      return { operation, users: list('users', users, user) };
    case 'sign': {
      const checked = {
        operation,
        users: list('users', users, user),
        digests: list('digests', digests, digest),
      };
      if (checked.users.length === checked.digests.length) return checked;
      throw new PqveilError('invalid-argument', 'Pass one digest for each user.');
    }
    default:
      throw new PqveilError('invalid-argument', `operation must be one of ${OPERATIONS.join(', ')}.`);
  }
}

/** An exported key is out of the parties' hands for good, so each party's operator must have chosen to allow that. */
export function checkExport({ operation }: ThresholdRequest, allowExport: boolean, party: number): void {
  if (operation !== 'export' || allowExport) return;
  const message =
    'This party exports no keys. Its operator can turn that on: allowExport, or --allow-export.';
  throw new PqveilError('forbidden', message, { peer: party });
}
