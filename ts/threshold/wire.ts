/** The JSON between a caller and a party's server. Bytes are base64url. */
import { isBytes } from '../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { unavailable } from '../shared/links/link.ts';
import { fromBase64Url, toBase64Url } from '../shared/modules/bytes.ts';
import { checkChange, type MembershipChange } from './change.ts';
import { indicesOf, MAX_PARTIES } from './members.ts';
import { checkRequest, MAX_USERS, type ThresholdRequest, type ThresholdResult } from './request.ts';

const VERSION = 1;
export const ID_BYTES = 16;
/** Room for the longest request with the longest credential, and for any answer. */
export const MAX_JSON_BYTES = 1 << 19;
export const MAX_CREDENTIAL_LENGTH = 1 << 16;
/** Tells a caller who plays a party that the hook has let it in. */
export const ACCEPTED = '{"accepted":true}';
/** Asks whether a server is up, and its answer. */
export const PING = `{"version":${VERSION},"ping":true}`;
export const PONG = '{"result":{}}';
/** A change of members ends in a refresh. So a hook is shown one, and the answer is that of one. */
export const REFRESH = { operation: 'refresh' } as const;

/** The failures that a server reports, with their HTTP statuses. */
export const STATUSES: Partial<Record<PqveilErrorCode, number>> = {
  'invalid-argument': 400,
  'unknown-option': 400,
  malformed: 400,
  'unsupported-version': 400,
  'duplicate-member': 400,
  forbidden: 403,
  'wrong-approval': 403,
  'wrong-membership': 409,
  'not-set-up': 409,
  'wrong-epoch': 409,
  'wrong-key': 409,
  'request-mismatch': 409,
  'too-large': 413,
  'storage-failed': 500,
  internal: 500,
  'inconsistent-peer': 502,
  'peer-unavailable': 502,
  busy: 503,
};

/** A peer closed its connection. If that peer reports a failure too, this one is only its echo. */
export class PeerLeft extends PqveilError {}

/** What a caller wants of a server. */
export type Task =
  | { request: ThresholdRequest<Uint8Array>; parties: number[] }
  | { change: MembershipChange }
  | { status: true };

export interface Call {
  /** Random, and the same at each party. It only pairs their connections: the protocol makes its own nonces. */
  id: Uint8Array;
  credential: string;
  request: ThresholdRequest<Uint8Array>;
  /** Who takes part. Nobody does in a call for the status. */
  parties: number[];
  change?: MembershipChange;
}

export function toJson(value: object): string {
  return JSON.stringify(value, (_, each) => (isBytes(each) ? toBase64Url(each) : each));
}

function malformed(problem: string): PqveilError {
  return new PqveilError('malformed', `The message ${problem}.`);
}

function fieldsOf(text: string) {
  try {
    return Object(JSON.parse(text));
  } catch {
    // The cause is left out, since it quotes the text, which may hold a credential.
    throw malformed('is not JSON');
  }
}

function bytesOf(value: unknown): Uint8Array<ArrayBuffer> {
  const bytes = typeof value === 'string' && fromBase64Url(value);
  if (bytes) return bytes;
  throw malformed('lacks a field, or has one that is not base64url');
}

function recoveryOf(value: unknown): number {
  if (value === 0 || value === 1 || value === 2 || value === 3) return value;
  throw malformed('has a recovery id that is not 0 to 3');
}

function listOf(value: unknown): unknown[] {
  if (Array.isArray(value) && value.length <= MAX_USERS) return value;
  throw malformed(`needs a list of at most ${MAX_USERS} items`);
}

function isIndex(value: unknown): value is number {
  // JSON can spell -0, which would be written back as another text.
  if (!Number.isInteger(value) || Object.is(value, -0)) return false;
  return (value as number) >= 0 && (value as number) < MAX_PARTIES;
}

function partiesOf(value: unknown, request: ThresholdRequest): number[] {
  const most = 'users' in request ? 3 : MAX_PARTIES;
  const fits = Array.isArray(value) && value.length >= 3 && value.length <= most;
  if (fits && value.every(isIndex) && new Set(value).size === value.length) return value;
  throw malformed(`needs the indices of ${most > 3 ? `3 to ${most}` : 3} different parties`);
}

function changeOf(value: unknown): MembershipChange {
  try {
    return checkChange(value as MembershipChange);
  } catch (error) {
    if ((error as PqveilError).code === 'duplicate-member') throw error;
    // Its message could quote a stranger's text.
    throw malformed('has a change that is no rebuild, add or remove');
  }
}

export function encodeCall(id: Uint8Array, credential: string, task: Task): string {
  return toJson({ version: VERSION, id, credential, ...task });
}

export function decodeCall(text: string): Call {
  const fields = fieldsOf(text);
  if (fields.version !== VERSION)
    throw new PqveilError('unsupported-version', `This party takes calls of version ${VERSION}.`);
  const { credential } = fields;
  const id = bytesOf(fields.id);
  if (id.length !== ID_BYTES) throw malformed(`needs an id of ${ID_BYTES} bytes`);
  if (typeof credential !== 'string' || credential.length > MAX_CREDENTIAL_LENGTH)
    throw malformed(`needs a credential of at most ${MAX_CREDENTIAL_LENGTH} characters`);
  if (fields.status === true) return { id, credential, request: REFRESH, parties: [] };
  if (fields.change !== undefined) {
    const change = changeOf(fields.change);
    return { id, credential, request: REFRESH, parties: indicesOf(change.members), change };
  }
  const request = typeof fields.request === 'object' ? Object(fields.request) : {};
  // Unlike `checkRequest()`, this does not quote a stranger's text into the answer and the operator's log.
  if (Object.keys(request).some((name) => !['operation', 'users', 'digests'].includes(name)))
    throw malformed('needs a request with no fields but operation, users and digests');
  for (const name of ['users', 'digests'])
    if (name in request) request[name] = listOf(request[name]).map(bytesOf);
  const checked = checkRequest(request);
  return { id, credential, request: checked, parties: partiesOf(fields.parties ?? [0, 1, 2], checked) };
}

export function encodeFailure(error: PqveilError): string {
  const { code, message, peer } = error;
  return toJson({ error: { code, message, peer, left: error instanceof PeerLeft || undefined } });
}

function failureOf(server: number, { code, message, peer, left }: Record<string, unknown>): PqveilError {
  const known = typeof code === 'string' && Object.hasOwn(STATUSES, code);
  const isBlameless = code === 'not-set-up' || code === 'inconsistent-peer';
  return new (left === true ? PeerLeft : PqveilError)(
    known ? (code as PqveilErrorCode) : 'peer-unavailable',
    `Party ${server} reports: ${typeof message === 'string' ? message.slice(0, 500) : 'a failure.'}`,
    { peer: isIndex(peer) ? peer : isBlameless ? undefined : server },
  );
}

function resultOf({ operation }: ThresholdRequest, fields: Record<string, unknown>): unknown {
  if (operation === 'setup' || operation === 'refresh') {
    if (typeof fields.keyId !== 'string' || typeof fields.epoch !== 'number')
      throw malformed('names no epoch');
    return { keyId: fields.keyId, epoch: fields.epoch };
  }
  const publicKeys = listOf(fields.publicKeys).map(bytesOf);
  if (operation === 'public-key') return { publicKeys };
  if (operation === 'export') return { publicKeys, shares: listOf(fields.shares).map(bytesOf) };
  const signatures = listOf(fields.signatures)
    .map(Object)
    .map(({ signature, recovery }) => ({ signature: bytesOf(signature), recovery: recoveryOf(recovery) }));
  return { publicKeys, signatures };
}

export function overlongAnswer(server: number): PqveilError {
  return unavailable(server, `answered with more than ${MAX_JSON_BYTES} bytes. Check its URL.`);
}

/** A server's result, as `read` finds it. If the server reports a failure, that is thrown. */
export function readAnswer<T>(server: number, text: string, read: (result: Record<string, unknown>) => T): T {
  let error: unknown;
  if (text.length > MAX_JSON_BYTES) throw overlongAnswer(server);
  try {
    const fields = fieldsOf(text);
    ({ error } = fields);
    if (error === undefined && fields.result === undefined) throw malformed('has no result');
    if (error === undefined) return read(Object(fields.result));
  } catch (cause) {
    const message = `Party ${server}'s answer is not a party's. Check its URL.`;
    throw new PqveilError('peer-unavailable', message, { cause, peer: server });
  }
  throw failureOf(server, Object(error));
}

export function decodeAnswer(server: number, request: ThresholdRequest, text: string): ThresholdResult {
  return readAnswer(server, text, (fields) => resultOf(request, fields) as ThresholdResult);
}
