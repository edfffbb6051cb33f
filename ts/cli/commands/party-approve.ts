import { X509Certificate } from 'node:crypto';
import {
  approvalFor,
  checkChange,
  MAX_PARTIES,
  type Member,
  type MembershipChange,
} from '../../threshold/index.ts';
import { indicesOf } from '../../threshold/members.ts';
import { fingerprintOf } from '../../threshold/node/options.ts';
import { integer } from '../arguments.ts';
import { command, type Values } from '../command.ts';
import { about, CommandError, usage } from '../errors.ts';
import { fields } from '../output.ts';
import { PEER_FORM, parsePeer } from '../party/address.ts';
import { readApprovalFile } from '../party/approval.ts';
import { parseConfiguration, withAddresses } from '../party/configuration.ts';
import { filesIn } from '../party/folder.ts';
import { readPin } from '../party/pem.ts';
import { memberRows, readShare, showFingerprint } from '../party/stored-share.ts';
import { readText } from '../read.ts';
import { writeFiles } from '../write.ts';

const FLAGS = {
  rebuild: { value: 'N', multiple: true, help: 'Give this party, whose share is lost, a new one' },
  add: { value: 'N', multiple: true, help: 'Give a share to a new party, under this free index' },
  remove: { value: 'N', multiple: true, help: "End this party's membership" },
  join: { value: 'FILE', help: "As a newcomer: accept another operator's approval.txt, if it is for you" },
  fingerprint: {
    value: 'HEX',
    multiple: true,
    help: `Each newcomer's, as its operator told you, or "browser"`,
  },
  address: { value: 'HOST:PORT', multiple: true, help: "Each newcomer's, if party.json does not have it" },
  epoch: { value: 'N', help: 'The pending epoch, if another party has committed it' },
  'trust-survivors': {
    help: 'Rebuild unchecked from shares of format 1: either survivor could take the key',
  },
} as const;

type Flags = Values<typeof FLAGS>;
type Files = ReturnType<typeof filesIn>;

/** Stands for the fingerprint of the party that has no certificate. */
const BROWSER = 'browser';
const BROWSER_RULE = `A browser's fingerprint is "${BROWSER}", and it gets a share only if the hook's approveRebuild export agrees.`;

/** The operator's intent, from the flags alone. */
function intentOf(flags: Flags) {
  const [operation, ...others] = (['rebuild', 'add', 'remove'] as const).filter((name) => flags[name]);
  if (!operation || others.length > 0) throw usage('Give one of --rebuild, --add, --remove and --join.');
  const indices = (flags[operation] ?? []).map(
    (text) => integer(operation, text, 0, MAX_PARTIES - 1) as number,
  );
  const newcomers = operation === 'remove' ? [] : indices;
  const { fingerprint = [], address = [] } = flags;
  if (fingerprint.length !== newcomers.length)
    throw usage(
      `Give one --fingerprint for each party to rebuild or add. Ask that party's operator for it. ${BROWSER_RULE}`,
    );
  if (address.length > 0 && address.length !== newcomers.length)
    throw usage('Give one --address for each party to rebuild or add, or none.');
  if (address.some((text) => !parsePeer(text))) throw usage(`--address must be ${PEER_FORM}.`);
  if (flags['trust-survivors'] && operation !== 'rebuild') throw usage('--trust-survivors needs --rebuild.');
  const told = fingerprint.map((text) => fingerprintOf({ fingerprint256: text.trim() }));
  if (!told.every((text) => text === BROWSER || /^[\da-f]{64}$/.test(text)))
    throw usage('--fingerprint must be 64 hexadecimal digits, with or without colons.');
  return {
    operation,
    indices,
    newcomers,
    told,
    addresses: new Map(address.map((text, at) => [newcomers[at], text])),
  };
}

const misfit = (message: string) => new CommandError('wrong-membership', message);

/** The indices after the change. */
function resultingIndices(
  { operation, indices }: ReturnType<typeof intentOf>,
  stored: number[],
  own: number,
): number[] {
  if (indices.includes(own))
    throw misfit(`This is party ${own}. A newcomer approves with --join, and a leaver not at all.`);
  const wrong = indices.find((index) => stored.includes(index) === (operation === 'add'));
  if (wrong !== undefined)
    throw misfit(`Cannot ${operation} party ${wrong}: the members are ${stored.join(', ')}.`);
  if (operation === 'add') return [...stored, ...indices];
  const resulting = operation === 'remove' ? stored.filter((index) => !indices.includes(index)) : stored;
  if (resulting.length < 3) throw misfit('Three parties must remain. Add one first, or rebuild this one.');
  return resulting;
}

function readConfiguration({ configuration }: Files, addresses = new Map<number, string>()) {
  return about(configuration, async () => {
    const found = await readText(configuration);
    parseConfiguration(found);
    const text = withAddresses(found, addresses);
    return { text, ...parseConfiguration(text) };
  });
}

/** A member as the folder has it, which must be as `expected` if that is known: a fingerprint, or a browser. */
async function memberAt(
  files: Files,
  peers: readonly unknown[],
  index: number,
  expected: string | undefined,
): Promise<Member> {
  if (!peers[index]) throw misfit(`${files.configuration} has no address for party ${index}. Add it there.`);
  const isBrowser = peers[index] === BROWSER;
  if (expected !== undefined && isBrowser !== (expected === BROWSER))
    throw misfit(
      `Party ${index} is ${isBrowser ? 'the' : 'no'} browser in ${files.configuration}. ${BROWSER_RULE}`,
    );
  if (isBrowser) return { index };
  const path = files.certificate(index);
  const fingerprint = fingerprintOf(new X509Certificate(await readPin(path)));
  if (expected === undefined || expected === fingerprint) return { index, fingerprint };
  throw misfit(
    `${path} does not have the fingerprint ${showFingerprint(expected)}. Ask party ${index}'s operator which is right.`,
  );
}

/** One who brings a share takes the change from its own records, and from no peer. */
async function asStayer(files: Files, flags: Flags) {
  const intent = intentOf(flags);
  const { operation, newcomers, told, addresses } = intent;
  const epoch = integer('epoch', flags.epoch, 1, 2 ** 32 - 1);
  const { text, index: own, peers } = await readConfiguration(files, addresses);
  const { index: owner, current, pending } = await readShare(files.share);
  if (owner !== own)
    throw new CommandError('wrong-key', `${files.share} is party ${owner}'s, and this is party ${own}.`);
  const ending = epoch === undefined ? current : [current, pending].find((held) => held?.epoch === epoch);
  if (!ending) throw new CommandError('wrong-epoch', `${files.share} does not hold that epoch. Inspect it.`);
  const expected = (index: number) =>
    told[newcomers.indexOf(index)] ?? ending.members.find((member) => member.index === index)?.fingerprint;
  const indices = resultingIndices(intent, indicesOf(ending.members), own);
  const unknown = newcomers.find((index) => !peers[index]);
  if (unknown !== undefined)
    throw misfit(`${files.configuration} has no address for party ${unknown}. Pass --address.`);
  const change = checkChange({
    operation,
    keyId: ending.keyId,
    epoch: ending.epoch,
    members: await Promise.all(indices.map((index) => memberAt(files, peers, index, expected(index)))),
    ...(operation !== 'remove' && { newcomers }),
    ...(flags['trust-survivors'] && { trustSurvivors: true }),
  } as MembershipChange);
  return { change, edits: addresses.size > 0 ? [{ path: files.configuration, data: text }] : [] };
}

/** A newcomer has no records, so it takes a peer's text: but only one under which it hands out nothing. */
async function asNewcomer(files: Files, path: string, flags: Flags) {
  const other = (Object.keys(FLAGS) as (keyof Flags)[]).find((name) => name !== 'join' && flags[name]);
  if (other) throw usage(`--join takes no --${other}.`);
  const { index: own, peers } = await readConfiguration(files);
  const change = await readApprovalFile(path);
  if (!('newcomers' in change && change.newcomers.includes(own))) {
    const message = `${path} does not make party ${own} a newcomer: it would use this party's share. Ask its sender why.`;
    throw new CommandError('wrong-approval', message);
  }
  for (const { index, fingerprint } of change.members)
    await memberAt(files, peers, index, fingerprint ?? BROWSER);
  return { change, edits: [] };
}

export const partyApprove = command({
  summary: 'Approve, as one operator, that a party is rebuilt, added or removed',
  details: `A newcomer gets a share of the master key. Approve only what you have confirmed with
its operator yourself, and first copy its party-N.crt into FOLDER. This writes
approval.txt, which serves for one change. Restart the party to load a new certificate.
The newcomer itself uses --join. Never copy another's approval.txt into FOLDER.`,
  operands: ['FOLDER'],
  flags: FLAGS,
  async run([folder], flags, output) {
    const files = filesIn(folder);
    const { change, edits } =
      flags.join === undefined ? await asStayer(files, flags) : await asNewcomer(files, flags.join, flags);
    writeFiles([...edits, { path: files.approval, data: `${approvalFor(change)}\n` }], true);
    const { operation, keyId, epoch, members } = change;
    const summary = { approvalFile: files.approval, operation, keyId, epoch };
    const newcomers = 'newcomers' in change ? change.newcomers.join(', ') : undefined;
    output.result({ ...summary, ...change }, fields({ ...summary, newcomers, ...memberRows(members) }));
  },
});
