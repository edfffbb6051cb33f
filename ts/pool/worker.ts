/** The script of a pool's threads. */
import { init } from '../blind/index.ts';
import { answerCalls } from '../shared/platform/thread.ts';
import { type Addon, loadAddon } from './addon.ts';
import type { Job } from './jobs.ts';
import { verifyNatively } from './native-engine.ts';
import { verifyInWebAssembly } from './webassembly-engine.ts';

export interface Verification {
  keyId: string;
  /** Sent only if this thread does not have the key. */
  key: Uint8Array | undefined;
  /** The id of a key to drop. The pool chooses, so that it always knows what a thread has. */
  forget: string | undefined;
  job: Job;
}

export interface Call {
  /** The addon, if the pool uses one. Every call names it, since any may be the first of a dead thread's replacement. */
  addonFile: string | undefined;
  /** Without one, the thread only gets ready. */
  verification?: Verification;
}

const keys = new Map<string, Uint8Array>();
let addon: Addon | undefined;

answerCalls(async ({ addonFile, verification }: Call) => {
  if (verification?.forget) keys.delete(verification.forget);
  if (verification?.key) keys.set(verification.keyId, verification.key);
  if (addonFile) addon ??= loadAddon(addonFile);
  if (!verification) return addon ? true : init().then(() => true);
  const key = keys.get(verification.keyId) as Uint8Array;
  return addon ? verifyNatively(addon, key, verification.job) : verifyInWebAssembly(key, verification.job);
});
