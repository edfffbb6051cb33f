/** Jobs, verified by the WebAssembly. */
import { IssuerPublicKey } from '../blind/index.ts';
import type { FullGlue } from '../credential/full-module.ts';
import { coreOf } from '../credential/key-core.ts';
import { privacyPassKey } from '../privacy-pass/key.ts';
import type { Job } from './jobs.ts';

/** A key is kept only once it has been parsed, so that a failed load can be tried again. */
const parsedKeys = new WeakMap<Uint8Array, object>();

/** An encoding names its class. */
async function parsed<Key extends object>(
  bytes: Uint8Array,
  keyClass: { fromBytes(bytes: Uint8Array): Promise<Key> },
): Promise<Key> {
  const key = (parsedKeys.get(bytes) as Key | undefined) ?? (await keyClass.fromBytes(bytes));
  parsedKeys.set(bytes, key);
  return key;
}

export async function verifyInWebAssembly(bytes: Uint8Array, job: Job): Promise<boolean> {
  const { token, context } = job;
  if (job.kind === 'token') {
    const { message, metadata, isForPrivacyPass } = job;
    const publicKey = await parsed(bytes, IssuerPublicKey);
    return (isForPrivacyPass ? privacyPassKey(publicKey) : publicKey).verify({
      token,
      message,
      metadata,
      context,
    });
  }
  // A pool that verifies only tokens never loads this.
  const credential = await import('../credential/index.ts');
  return job.kind === 'showing'
    ? coreOf(await parsed(bytes, credential.IssuerPublicKey)).call((exports, key) =>
        exports.verify(key, job.policy, token, job.disclosed, job.tag, context),
      )
    : coreOf(await parsed(bytes, credential.BalancePublicKey)).call<boolean, FullGlue>((exports, key) =>
        exports.verify_spend(key, job.policy, token, context),
      );
}
