/**
 * What a thread is asked to verify. Each job is a checked copy, since the caller may reuse what it passed, and a view
 * would take its whole buffer to the thread. It is in the bytes that both engines take.
 */
import { IssuerPublicKey } from '../blind/index.ts';
import { isDigest } from '../credential/checks.ts';
import type { CredentialVerifier } from '../credential/index.ts';
import { disclosedBytes } from '../credential/issuer-public-key.ts';
import { coreOf } from '../credential/key-core.ts';
import { checkPolicy } from '../credential/policy.ts';
import {
  type BytesOrString,
  candidate,
  input,
  invalid,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { fromHex } from '../shared/modules/bytes.ts';

export interface TokenToVerify {
  token: Uint8Array;
  message: BytesOrString;
  metadata?: BytesOrString | undefined;
  context?: BytesOrString | undefined;
}

/** A spend's `token` is the spend. */
export type Job = { token: Uint8Array; context: Uint8Array } & (
  | { kind: 'token'; message: Uint8Array; metadata: Uint8Array; isForPrivacyPass: boolean }
  | { kind: 'showing'; policy: Uint8Array; disclosed: Uint8Array; tag: Uint8Array }
  | { kind: 'spend'; policy: Uint8Array }
);

type OptionsOf<Method extends keyof CredentialVerifier> = Parameters<CredentialVerifier[Method]>[0];

const copy = (bytes: Uint8Array) => new Uint8Array(bytes);

export function tokenJob(given: TokenToVerify & { publicKey: IssuerPublicKey }): Job {
  const { publicKey } = named('verify()', given, ['publicKey', 'token', 'message', 'metadata', 'context']);
  if (!(publicKey instanceof IssuerPublicKey)) throw invalid('publicKey', 'an IssuerPublicKey', publicKey);
  return {
    kind: 'token',
    token: copy(candidate('token', given.token)),
    message: copy(input('message', given.message)),
    metadata: copy(optionalInput('metadata', given.metadata)),
    context: copy(optionalInput('context', given.context)),
    isForPrivacyPass: publicKey.tokenKind === 'privacy-pass',
  };
}

/** There is no job for a tag or for values that no showing can have. The holder sent them, so they are no error. */
export function showingJob(given: OptionsOf<'verifyShowing'>): Job | undefined {
  const known = ['publicKey', 'token', 'policy', 'disclosed', 'tag', 'context'] as const;
  const { publicKey, tag } = named('verifyShowing()', given, known);
  const policy = checkPolicy(coreOf(publicKey, false), given.policy);
  const token = copy(candidate('token', given.token));
  const context = copy(optionalInput('context', given.context));
  const disclosed = disclosedBytes(policy.disclosed, given.disclosed);
  if (!disclosed || !(tag === undefined || isDigest(tag))) return undefined;
  return { kind: 'showing', token, policy: policy.bytes, disclosed, tag: fromHex(tag ?? ''), context };
}

export function spendJob(given: OptionsOf<'verifySpend'>): Job {
  const { publicKey } = named('verifySpend()', given, ['publicKey', 'spend', 'policy', 'context']);
  return {
    kind: 'spend',
    policy: checkPolicy(coreOf(publicKey, true), given.policy).bytes,
    token: copy(candidate('spend', given.spend)),
    context: copy(optionalInput('context', given.context)),
  };
}
