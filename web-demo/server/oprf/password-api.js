import { accountName, MAX_ACCOUNT_LENGTH, TRIES_PER_MINUTE } from '../../shared/oprf.js';
import { malformed } from '../body.js';
import { createEndpoint } from './endpoint.js';

/**
 * Hardens passwords. Each account has its own key, so a guess at one is of no use against another. Every name has a key,
 * so no answer shows which accounts are in use.
 * @param {import('../data-folder.js').DataOptions} [options]
 */
export async function createPasswordApi(options) {
  return createEndpoint(
    { name: 'password', accountOf, inputsPerMinute: TRIES_PER_MINUTE, maxBatch: 1 },
    options,
  ).api;
}

/** @param {Request} request */
function accountOf(request) {
  const account = accountName(new URL(request.url).searchParams.get('account') ?? '');
  if (!account) throw malformed(`"account" must be 1 to ${MAX_ACCOUNT_LENGTH} characters.`);
  return account;
}
