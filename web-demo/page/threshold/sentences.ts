import type { Outcome } from '../forms/panel.ts';
import type { Sentences } from '../forms/problems.ts';

export const NO_SHARE = 'This browser has no share. Enter your recovery code, or make a new account.';
export const KEPT: Outcome = ['plain', 'Nothing has changed.'];
export const REPLACES = 'This erases this browser’s share of the present key, and its list of signatures.';

const SERVER_LOST = 'A server has lost its share or its identity. Make a new account.';

/** What the errors of a run between the three parties mean. */
export const PARTIES: Sentences = {
  forbidden:
    'The servers no longer accept this browser’s share. If your recovery code has been used, enter it to get a new ' +
    'share. If the demo’s data folder was deleted, make a new account.',
  'wrong-epoch':
    'The shares no longer fit together. Enter your recovery code. If a server has lost its share, make a new account.',
  'not-set-up': SERVER_LOST,
  'wrong-key': SERVER_LOST,
  'wrong-membership': SERVER_LOST,
  'peer-unavailable': ({ peer }) =>
    `${peer ? `Party ${peer}` : 'A party'} did not answer. Start the servers if one is down, then try again.`,
  'storage-failed': ({ peer }) => (peer ? `Party ${peer} cannot use its disk. Try again later.` : undefined),
};
