import { accountName, MAX_ACCOUNT_LENGTH, TRIES_PER_MINUTE } from '../../shared/oprf.ts';
import { malformed } from '../body.ts';
import type { DataFolder } from '../data-folder.ts';
import { createEndpoint } from './endpoint.ts';

/**
 * Hardens passwords. Each account has its own key, so a guess at one is of no use against another. Every name has a key,
 * so no answer shows which accounts are in use.
 */
export async function createPasswordApi(options: DataFolder) {
  const service = { name: 'password', accountOf, inputsPerMinute: TRIES_PER_MINUTE, maxBatch: 1 };
  return (await createEndpoint(service, options)).api;
}

function accountOf(request: Request): string {
  const account = accountName(new URL(request.url).searchParams.get('account') ?? '');
  if (!account) throw malformed(`"account" must be 1 to ${MAX_ACCOUNT_LENGTH} characters.`);
  return account;
}
