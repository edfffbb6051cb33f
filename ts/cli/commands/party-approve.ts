import { X509Certificate } from 'node:crypto';
import {
  approvalFor,
  checkChange,
  MAX_PARTIES,
  type Member,
  type MembershipChange,
} from '../../threshold/index.ts';
import { fingerprintOf } from '../../threshold/node/options.ts';
import { integer } from '../arguments.ts';
import { command, type Values } from '../command.ts';
import { about, CommandError, usage } from '../errors.ts';
import { fields } from '../output.ts';
import { PEER_FORM, parsePeer } from '../party/address.ts';
import { parseConfiguration, withAddresses } from '../party/configuration.ts';
import { filesIn } from '../party/folder.ts';
import { readPin } from '../party/pem.ts';
import { memberRows, readShare } from '../party/stored-share.ts';
import { readText } from '../read.ts';
import { writeFiles } from '../write.ts';

const FLAGS = {
  rebuild: { value: 'N', multiple: true, help: 'Give this party, whose share is lost, a new one' },
  add: { value: 'N', multiple: true, help: 'Give a share to a new party, under this free index' },
  remove: { value: 'N', multiple: true, help: "End this party's membership" },
  fingerprint: { value: 'HEX', multiple: true, help: "Each newcomer's, as its operator told you" },
  address: { value: 'HOST:PORT', multiple: true, help: "Each newcomer's, if party.json does not have it" },
  epoch: { value: 'N', help: 'The pending epoch, if another party has committed it' },
  'trust-survivors': {
    help: 'Rebuild unchecked from shares of format 1: either survivor could take the key',
  },
} as const;

/** The operator's intent, from the flags alone. */
function intentOf(flags: Values<typeof FLAGS>) {
  const [operation, ...others] = (['rebuild', 'add', 'remove'] as const).filter((name) => flags[name]);
  if (!operation || others.length > 0) throw usage('Give one of --rebuild, --add and --remove.');
  const indices = (flags[operation] ?? []).map(
    (text) => integer(operation, text, 0, MAX_PARTIES - 1) as number,
  );
  const newcomers = operation === 'remove' ? [] : indices;
  const { fingerprint = [], address = [] } = flags;
  if (fingerprint.length !== newcomers.length)
    throw usage("Give one --fingerprint for each party to rebuild or add. Ask that party's operator for it.");
  if (address.length > 0 && address.length !== newcomers.length)
    throw usage('Give one --address for each party to rebuild or add, or none.');
  if (address.some((text) => !parsePeer(text))) throw usage(`--address must be ${PEER_FORM}.`);
  if (flags['trust-survivors'] && operation !== 'rebuild') throw usage('--trust-survivors needs --rebuild.');
  const told = fingerprint.map((text) => fingerprintOf({ fingerprint256: text.trim() }));
  if (!told.every((text) => /^[\da-f]{64}$/.test(text)))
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
    throw misfit(`This is party ${own}. Only the parties that stay approve with this command.`);
  const wrong = indices.find((index) => stored.includes(index) === (operation === 'add'));
  if (wrong !== undefined)
    throw misfit(`Cannot ${operation} party ${wrong}: the members are ${stored.join(', ')}.`);
  if (operation === 'add') return [...stored, ...indices];
  const resulting = operation === 'remove' ? stored.filter((index) => !indices.includes(index)) : stored;
  if (resulting.length < 3) throw misfit('Three parties must remain. Add one first, or rebuild this one.');
  return resulting;
}

export const partyApprove = command({
  summary: 'Approve, as one operator, that a party is rebuilt, added or removed',
  details: `A newcomer gets a share of the master key. Approve only what you have confirmed with
its operator yourself, and first copy its party-N.crt into FOLDER. This writes
approval.txt, which serves for one change. Restart the party to load a new certificate.`,
  operands: ['FOLDER'],
  flags: FLAGS,
  async run([folder], flags, output) {
    const intent = intentOf(flags);
    const { operation, newcomers, told, addresses } = intent;
    const epoch = integer('epoch', flags.epoch, 1, 2 ** 32 - 1);
    const files = filesIn(folder);
    const {
      text,
      index: own,
      peers,
    } = await about(files.configuration, async () => {
      const found = await readText(files.configuration);
      parseConfiguration(found);
      const text = withAddresses(found, addresses);
      return { text, ...parseConfiguration(text) };
    });
    const { index: owner, current, pending } = await readShare(files.share);
    if (owner !== own)
      throw new CommandError('wrong-key', `${files.share} is party ${owner}'s, and this is party ${own}.`);
    const ending = epoch === undefined ? current : [current, pending].find((held) => held?.epoch === epoch);
    if (!ending)
      throw new CommandError('wrong-epoch', `${files.share} does not hold that epoch. Inspect it.`);
    const stored = ending.members;

    async function memberAt(index: number): Promise<Member> {
      if (!peers[index])
        throw misfit(`${files.configuration} has no address for party ${index}. Pass --address.`);
      const expected =
        told[newcomers.indexOf(index)] ?? stored.find((member) => member.index === index)?.fingerprint;
      const path = files.certificate(index);
      const fingerprint =
        peers[index] === 'browser' ? undefined : fingerprintOf(new X509Certificate(await readPin(path)));
      if (expected === undefined || expected === fingerprint) return { index, fingerprint };
      throw misfit(
        `${path} does not have the fingerprint ${expected}. Copy party ${index}'s certificate there.`,
      );
    }

    const indices = resultingIndices(
      intent,
      stored.map(({ index }) => index),
      own,
    );
    const change = checkChange({
      operation,
      keyId: ending.keyId,
      epoch: ending.epoch,
      members: await Promise.all(indices.map(memberAt)),
      ...(operation !== 'remove' && { newcomers }),
      ...(flags['trust-survivors'] && { trustSurvivors: true }),
    } as MembershipChange);
    const configuration = addresses.size > 0 ? [{ path: files.configuration, data: text }] : [];
    writeFiles([...configuration, { path: files.approval, data: `${approvalFor(change)}\n` }], true);
    const summary = { approvalFile: files.approval, operation, keyId: change.keyId, epoch: change.epoch };
    output.result({ ...summary, ...change }, fields({ ...summary, ...memberRows(change.members) }));
  },
});
