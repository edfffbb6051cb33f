/**
 * What a thread is asked to verify. Each job is a checked copy, since the caller may reuse what it passed, and a view
 * would take its whole buffer to the thread.
 */
import { IssuerPublicKey } from '../blind/index.ts';
import { isDigest } from '../credential/checks.ts';
import type { CredentialVerifier, ShowingToVerify, SpendToVerify } from '../credential/index.ts';
import { attributesFromJson, attributesToJson } from '../credential/json.ts';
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
import { PqveilError } from '../shared/checks/error.ts';

export interface TokenToVerify {
  token: Uint8Array;
  message: BytesOrString;
  metadata?: BytesOrString | undefined;
  context?: BytesOrString | undefined;
}

export type Job =
  | { kind: 'token'; options: TokenToVerify; isForPrivacyPass: boolean }
  | { kind: 'showing'; options: ShowingToVerify }
  | { kind: 'spend'; options: SpendToVerify };

type OptionsOf<Method extends keyof CredentialVerifier> = Parameters<CredentialVerifier[Method]>[0];

const copy = (bytes: Uint8Array) => new Uint8Array(bytes);

export function tokenJob(given: TokenToVerify & { publicKey: IssuerPublicKey }): Job {
  const { publicKey } = named('verify()', given, ['publicKey', 'token', 'message', 'metadata', 'context']);
  if (!(publicKey instanceof IssuerPublicKey)) throw invalid('publicKey', 'an IssuerPublicKey', publicKey);
  const options = {
    token: copy(candidate('token', given.token)),
    message: copy(input('message', given.message)),
    metadata: copy(optionalInput('metadata', given.metadata)),
    context: copy(optionalInput('context', given.context)),
  };
  return { kind: 'token', options, isForPrivacyPass: publicKey.tokenKind === 'privacy-pass' };
}

/** There is no job for a tag or for values that no showing can have. The holder sent them, so they are no error. */
export function showingJob(given: OptionsOf<'verifyShowing'>): Job | undefined {
  const known = ['publicKey', 'token', 'policy', 'disclosed', 'tag', 'context'] as const;
  const { publicKey, disclosed = {}, tag } = named('verifyShowing()', given, known);
  const policy = checkPolicy(coreOf(publicKey, false), given.policy).plain;
  const token = copy(candidate('token', given.token));
  const context = copy(optionalInput('context', given.context));
  if (tag !== undefined && !isDigest(tag)) return undefined;
  try {
    const values = attributesFromJson(publicKey, attributesToJson(publicKey, disclosed));
    return { kind: 'showing', options: { token, policy, disclosed: values, tag, context } };
  } catch (error) {
    if (error instanceof PqveilError) return undefined;
    throw error;
  }
}

export function spendJob(given: OptionsOf<'verifySpend'>): Job {
  const { publicKey } = named('verifySpend()', given, ['publicKey', 'spend', 'policy', 'context']);
  const options = {
    policy: checkPolicy(coreOf(publicKey, true), given.policy).plain as SpendToVerify['policy'],
    spend: copy(candidate('spend', given.spend)),
    context: copy(optionalInput('context', given.context)),
  };
  return { kind: 'spend', options };
}
