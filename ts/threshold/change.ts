/** Changes of members, and the approvals that operators give for them. */
import { count, flag, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkHex, checkIndices, checkMembers, indicesOf, type Member, onLink, refusal } from './members.ts';

/** In the order of their numbers in the module. */
export const CHANGES = ['rebuild', 'add', 'remove'] as const;

/**
 * A rebuild, an addition or a removal. `epoch` is the epoch that it ends, `members` is the whole new list, and
 * `newcomers` are the indices of those that get a share without bringing one. `trustSurvivors` lets a rebuild start from
 * shares that have no digests, and thereby trusts each survivor with the master key.
 */
export type MembershipChange = { keyId: string; epoch: number; members: readonly Member[] } & (
  | { operation: 'rebuild'; newcomers: readonly number[]; trustSurvivors?: boolean | undefined }
  | { operation: 'add'; newcomers: readonly number[] }
  | { operation: 'remove' }
);

type AnyChange = { [Field in 'newcomers' | 'trustSurvivors']?: unknown } & MembershipChange;

const COMMON = ['operation', 'keyId', 'epoch', 'members'] as const;
const FIELDS = {
  rebuild: [...COMMON, 'newcomers', 'trustSurvivors'],
  add: [...COMMON, 'newcomers'],
  remove: COMMON,
} as const;
const LAST_EPOCH = 2 ** 32 - 1;

function checkNewcomers(value: unknown, members: Member[]): number[] {
  const newcomers = checkIndices('newcomers', value, 1);
  if (!newcomers.every((index) => indicesOf(members).includes(index)))
    throw refusal('Each of the newcomers must be among members, which is the whole new list.');
  if (members.length - newcomers.length < 2)
    throw refusal('At least two members must bring their shares, since one alone lacks a part of the key.');
  return newcomers;
}

/** A checked copy, with its lists sorted. It survives JSON. */
export function checkChange(change: MembershipChange): MembershipChange {
  const { operation } = named<AnyChange>('a change', change, FIELDS.rebuild);
  if (!CHANGES.includes(operation)) throw refusal(`operation must be one of ${CHANGES.join(', ')}.`);
  const known = named<AnyChange>(`a change with "${operation}"`, change, FIELDS[operation]);
  const epoch = count('epoch', known.epoch);
  if (epoch > LAST_EPOCH) throw refusal(`epoch must be at most ${LAST_EPOCH}.`);
  const common = { keyId: checkHex('keyId', known.keyId), epoch, members: checkMembers(known.members) };
  if (operation === 'remove') return { operation, ...common };
  const checked = { operation, ...common, newcomers: checkNewcomers(known.newcomers, common.members) };
  return flag('trustSurvivors', known.trustSurvivors)
    ? { ...checked, operation: 'rebuild', trustSurvivors: true }
    : checked;
}

/**
 * The line with which an operator approves a change. It is no secret and proves nothing: what counts is that a party
 * gets it from its own operator, and never from a caller or a peer.
 */
export function approvalFor(change: MembershipChange): string {
  const { operation, keyId, epoch, members, newcomers, trustSurvivors }: AnyChange = checkChange(change);
  const list = members.map(({ index, fingerprint }) => (fingerprint ? `${index}:${fingerprint}` : index));
  const rest = `${newcomers ? ` newcomers=${newcomers}` : ''}${trustSurvivors ? ' trust-survivors' : ''}`;
  return `${operation} key=${keyId} epoch=${epoch} members=${list}${rest}`;
}

const APPROVAL = /^(\w+) key=(\w+) epoch=(\d+) members=([\w:,]+)(?: newcomers=([\d,]+))?( trust-survivors)?$/;

/** The change that an approval names. */
export function readApproval(approval: string): MembershipChange {
  const text = string('approval', approval).trim();
  const [, operation, keyId, epoch, list = '', newcomers, trust] = APPROVAL.exec(text) ?? [];
  const members = list.split(',').map((member) => {
    const [index, fingerprint] = member.split(':');
    return { index: Number(index), fingerprint };
  });
  const change = {
    ...{ operation, keyId, epoch: Number(epoch), members },
    ...(newcomers && { newcomers: newcomers.split(',').map(Number) }),
    ...(trust && { trustSurvivors: true }),
  } as MembershipChange;
  let cause: unknown;
  try {
    if (approvalFor(change) === text) return checkChange(change);
  } catch (error) {
    if ((error as PqveilError).code === 'duplicate-member') throw error;
    cause = error;
  }
  throw new PqveilError('malformed', 'This is no approval, or not all of one. Copy the whole line.', {
    cause,
  });
}

/** Refuses a change that the operator has not approved, or whose members are not those on the link. */
export function checkApproved(
  change: MembershipChange,
  approval: string | undefined,
  linked: readonly Member[] | undefined,
): void {
  if (approval === undefined)
    throw new PqveilError('forbidden', "A change of members needs the approval of this party's operator.");
  if (string('approval', approval).trim() !== approvalFor(change)) {
    const message = "This party's operator approved something else. Compare the two lines.";
    throw new PqveilError('wrong-approval', message);
  }
  const stranger = onLink(indicesOf(change.members), linked ?? change.members).find(
    ({ fingerprint }, at) => fingerprint !== change.members[at].fingerprint,
  );
  if (stranger) {
    const message = `The link has another certificate for party ${stranger.index} than the approval. Correct one of them.`;
    throw new PqveilError('wrong-membership', message);
  }
}
