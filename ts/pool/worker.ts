/** The script of a pool's threads. */
import { IssuerPublicKey, init } from '../blind/index.ts';
import { privacyPassKey } from '../privacy-pass/key.ts';
import { answerCalls } from '../shared/platform/thread.ts';
import type { Job } from './jobs.ts';

export interface Verification {
  keyId: string;
  /** Sent only if this thread does not have the key. */
  key: Uint8Array | undefined;
  /** The id of a key to drop. The pool chooses, so that it always knows what a thread has. */
  forget: string | undefined;
  job: Job;
}

/** A key stays as bytes until it has been parsed, so that a failed load can be tried again. */
const keys = new Map<string, object>();

/** An id is the hash of a key's encoding, which names its class. */
async function parsed<Key extends object>(
  keyId: string,
  keyClass: { fromBytes(bytes: Uint8Array): Promise<Key> },
): Promise<Key> {
  const known = keys.get(keyId);
  const key = known instanceof Uint8Array ? await keyClass.fromBytes(known) : (known as Key);
  keys.set(keyId, key);
  return key;
}

async function verify({ keyId, key, forget, job }: Verification): Promise<boolean> {
  if (forget) keys.delete(forget);
  if (key) keys.set(keyId, key);
  if (job.kind === 'token') {
    const publicKey = await parsed(keyId, IssuerPublicKey);
    return (job.isForPrivacyPass ? privacyPassKey(publicKey) : publicKey).verify(job.options);
  }
  // A pool that verifies only tokens never loads this.
  const credential = await import('../credential/index.ts');
  return job.kind === 'showing'
    ? (await parsed(keyId, credential.IssuerPublicKey)).verify(job.options)
    : (await parsed(keyId, credential.BalancePublicKey)).verifySpend(job.options);
}

answerCalls((request: Verification | 'load') =>
  request === 'load' ? init().then(() => true) : verify(request),
);
