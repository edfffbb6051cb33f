/** What a server checks of an authorised call before it dials a peer. */
import { PqveilError } from '../../shared/checks/error.ts';
import type { MembershipChange } from '../change.ts';
import type { Party } from '../party.ts';
import type { Call } from '../wire.ts';
import type { Settings } from './options.ts';

/** The protocol then compares those who take part with the stored members. */
export function checkParticipants(
  { index, members, browser }: Settings,
  { parties, request }: Call,
  party: Party,
): void {
  const refuse = (message: string) => {
    throw new PqveilError('wrong-membership', message);
  };
  if (!parties.includes(index))
    refuse(`This is party ${index}, which the call does not name. Check the order of the servers.`);
  if (browser !== undefined && !parties.includes(browser))
    refuse(`The call must name party ${browser}, the browser.`);
  const unknown = parties.find((peer) => !members.some((member) => member.index === peer));
  if (unknown !== undefined)
    refuse(`It has no address and certificate for party ${unknown}. Add them, and restart it.`);
  // Or a caller could leave out operators who expect to hold the key.
  if (request.operation === 'setup' && party.keyId === undefined && parties.length < members.length)
    refuse(`A set-up needs all ${members.length} parties. Pass every server.`);
}

/** The browser has no certificate, so no approval can say who gets its share. */
export function givesBrowserShare({ browser }: Settings, change: MembershipChange): boolean {
  return 'newcomers' in change && change.newcomers.some((index) => index === browser);
}

/** Whether a change gives the browser a new share, and does nothing else. Only such a change is a hook's to approve. */
export function rebuildsBrowserAlone({ members, browser }: Settings, change: MembershipChange): boolean {
  return (
    change.operation === 'rebuild' &&
    !change.trustSurvivors &&
    change.newcomers.length === 1 &&
    change.newcomers[0] === browser &&
    change.members.every(({ index, fingerprint }) =>
      members.some((own) => own.index === index && own.fingerprint === fingerprint),
    )
  );
}

/** What a browser that has lost its share needs in order to name its rebuild. None of it is secret. */
export function statusOf({ keyId, epoch, members }: Party) {
  if (keyId === undefined) throw new PqveilError('not-set-up', 'There is no key to rebuild. Run setup.');
  return { keyId, epoch, members };
}
