/** Jobs, verified by the addon. It keeps the expanded keys itself. */
import { PqveilError } from '../shared/checks/error.ts';
import type { Addon } from './addon.ts';
import type { Job } from './jobs.ts';

export function verifyNatively(addon: Addon, key: Uint8Array, job: Job): boolean {
  const { token, context } = job;
  try {
    if (job.kind === 'token')
      return addon.verifyToken(key, job.isForPrivacyPass, job.message, job.metadata, token, context);
    return job.kind === 'showing'
      ? addon.verifyShowing(key, job.policy, token, job.disclosed, job.tag, context)
      : addon.verifySpend(key, job.policy, token, context);
  } catch (error) {
    const { code, message } = Object(error);
    throw new PqveilError(code, message);
  }
}
