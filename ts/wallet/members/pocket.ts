/** `wallet.members`. */
import type { Services } from '../services.ts';
import { addKey, deleteKey, keys } from './keys.ts';
import { sign, signUnlinkable } from './signing.ts';
import type { Members } from './types.ts';
import { ballots, forgetBallot, readPoll, resend, vote } from './voting.ts';

export function membersOf(services: Services): Members {
  return {
    addKey: (options = {}) => addKey(services, options),
    keys: () => keys(services),
    deleteKey: (options) => deleteKey(services, options),
    sign: (options) => sign(services, options),
    signUnlinkable: (options) => signUnlinkable(services, options),
    readPoll: (options) => readPoll(services, options),
    vote: (options) => vote(services, options),
    ballots: () => ballots(services),
    resend: (options) => resend(services, options),
    forgetBallot: (options) => forgetBallot(services, options),
  };
}
