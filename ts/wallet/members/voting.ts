/** A key has one ballot in a poll. It is stored before it leaves, since a box refuses any other with its tag. */
import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { checkNotAborted, optionalSignal, unlessAborted } from '../../shared/checks/signal.ts';
import type { Services } from '../services.ts';
import { boxUrl, sendBallot } from './ballot-box.ts';
import { deliver, namedPoll } from './courier.ts';
import { keys, secretOf, withSecret } from './keys.ts';
import { type BallotRecord, ballotId } from './records.ts';
import type { BallotInfo, CastBallot, PollInfo, VoteOptions } from './types.ts';

const describe = ({ line: _, ...info }: BallotRecord): BallotInfo => info;

export async function readPoll(services: Services, options: { poll: unknown }): Promise<PollInfo> {
  const poll = namedPoll(named('members.readPoll()', options, ['poll']).poll);
  const publicKeys = (await keys(services)).map(({ publicKey }) => publicKey);
  return deliver(poll, (parcel) => services.worker.call('linkable', 'readPoll', parcel, publicKeys));
}

/** Sends the ballot unless the box has answered it. Tabs may do so at once, since a box takes one ballot twice. */
async function settle({ db }: Services, ballot: BallotRecord, signal: AbortSignal | undefined) {
  const { line } = ballot;
  const info = describe(ballot);
  if (line !== undefined) {
    info.outcome = await sendBallot({ ...ballot, line }, signal);
    const noting = db.write(async (tx) => {
      if ((await tx.get('ballots', info.id))?.line === line) tx.put('ballots', info);
    });
    // The box's answer is the truth, so the caller gets it. A ballot that stays unconfirmed is only sent again.
    await noting.catch(() => {});
  }
  if (info.outcome === 'accepted') return info;
  throw new PqveilError(
    'already-used',
    'The ballot box has an earlier ballot of this key, and that one stands.',
  );
}

export async function vote(services: Services, options: VoteOptions): Promise<CastBallot> {
  named('members.vote()', options, ['keyId', 'poll', 'choice', 'url', 'signal']);
  const [keyId, choice] = [string('keyId', options.keyId), string('choice', options.choice)];
  const [poll, { href: url, origin }] = [namedPoll(options.poll), boxUrl(options.url)];
  const signal = optionalSignal(options.signal);
  const { db, worker } = services;

  // Signing checks the poll, its origin and the choice, so a repeat signs too, and then drops the new ballot.
  const signed = await unlessAborted(signal, () =>
    withSecret(services, keyId, (secret) =>
      deliver(poll, (parcel) => worker.call('linkable', 'vote', parcel, secret, choice, origin)),
    ),
  );
  const id = ballotId({ keyId, ...signed });
  const made: BallotRecord = {
    ...signed,
    id,
    keyId,
    origin,
    url,
    createdAt: Date.now(),
    outcome: 'unconfirmed',
  };

  const ballot = await db.write(async (tx) => {
    // The key may have been deleted since, and its ballots with it.
    (await secretOf(tx, keyId)).fill(0);
    checkNotAborted(signal);
    const first = (await tx.get('ballots', id)) ?? made;
    if (first.outcome !== 'refused' && first.choice !== made.choice) {
      const remedy =
        first.outcome === 'accepted' ? '' : ' The box may have it already. Call members.resend().';
      throw new PqveilError(
        'already-used',
        `This key has a ballot for another choice in this poll.${remedy}`,
      );
    }
    const kept = first.outcome === 'unconfirmed' ? { ...first, url } : first;
    tx.put('ballots', kept);
    return kept;
  });
  return { ...(await settle(services, ballot, signal)), isRepeat: ballot.line !== made.line };
}

export async function resend(
  services: Services,
  options: { id: string; signal?: AbortSignal | undefined },
): Promise<CastBallot> {
  const id = string('id', named('members.resend()', options, ['id', 'signal']).id);
  const signal = optionalSignal(options.signal);
  const ballot = await services.db.read((tx) => tx.get('ballots', id));
  if (!ballot)
    throw new PqveilError('not-found', 'This wallet has no ballot with that id. See members.ballots().');
  return { ...(await settle(services, ballot, signal)), isRepeat: true };
}

export async function ballots({ db }: Services): Promise<BallotInfo[]> {
  const records = await db.read((tx) => tx.all('ballots'));
  return records.map(describe).sort((a, b) => a.createdAt - b.createdAt);
}

export async function forgetBallot({ db }: Services, options: { id: string }): Promise<void> {
  const id = string('id', named('members.forgetBallot()', options, ['id']).id);
  await db.write((tx) => tx.delete('ballots', id));
}
