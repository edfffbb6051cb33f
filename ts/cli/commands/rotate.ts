import { existsSync } from 'node:fs';
import type { IssuerPublicKey } from '../../blind/index.ts';
import { MAX_KEYS, unexpired } from '../../privacy-pass/rotation.ts';
import { duration, oneOf } from '../arguments.ts';
import { command, type Values } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import {
  ISSUING_TYPES,
  type IssuingType,
  type NamedPublicKey,
  type Scheduled,
  typeOfKey,
} from '../issuer-keys.ts';
import { makeFolder, publicFile, readEntries, schedulePath, secretFile, withLock } from '../key-folder.ts';
import { NAMED_FLAGS, refuseNamedFlags } from '../named-keys.ts';
import { MAX_TEXT_BYTES } from '../read.ts';
import { nextNamedKey, nextTokenKey, type Timing, withNextKey } from '../rotation.ts';
import { describeSchedule, formatSchedule } from '../schedule.ts';
import { readSchemaFile } from '../schema-file.ts';
import { writeFiles } from '../write.ts';

const FLAGS = {
  type: { value: 'TYPE', help: "issuer, credential or balance (default: the last key's, or issuer)" },
  ...NAMED_FLAGS,
  scheme: { value: 'SCHEME', help: "As for keygen (default: the last key's)" },
  tracing: { help: 'Make a tracing key, as for keygen issuer' },
  'no-tracing': { help: 'Make a key that does not trace, even if the last one does' },
  'start-in': { value: 'DURATION', help: 'When the key begins (default: 1h, or sooner to leave no gap)' },
  lifetime: { value: 'DURATION', help: 'How long it lasts, unless a rotation ends it (default: 90d)' },
  overlap: { value: 'DURATION', help: 'How long earlier keys last once it begins (default: 7d)' },
  'void-balances': { help: 'Let --lifetime or --overlap end balance keys, and all that is unspent' },
} as const;
type Flags = Values<typeof FLAGS>;

/** Every key of tokens has an end, since a verifier keeps spent tokens until the latest one that it was ever told. */
const DEFAULTS = { lifetime: duration('lifetime', '90d'), overlap: duration('overlap', '7d') };

function readTiming(flags: Flags): Timing {
  const [delay, lifetime, overlap] = (['start-in', 'lifetime', 'overlap'] as const).map((name) => {
    const text = flags[name];
    return text === undefined ? undefined : duration(name, text);
  });
  if (lifetime === 0) throw usage('--lifetime must be more than 0.');
  return { delay, lifetime, overlap };
}

/** A balance cannot move to another key, and nobody knows what is left under one. So no default ends its key. */
function timingFor(type: IssuingType, asked: Timing, mayVoid = false): Timing {
  const { delay, lifetime = DEFAULTS.lifetime, overlap = DEFAULTS.overlap } = asked;
  const hasEnd = asked.lifetime !== undefined || asked.overlap !== undefined;
  if (mayVoid && !(type === 'balance' && hasEnd))
    throw usage('--void-balances is for balance keys, and needs --lifetime or --overlap.');
  if (type !== 'balance') return { delay, lifetime, overlap };
  if (hasEnd && !mayVoid)
    throw usage(
      'When a balance key ends, all that is unspent under it is lost. Drop --lifetime and --overlap, or add --void-balances.',
    );
  return asked;
}

function chooseType(last: Scheduled | undefined, flag: string | undefined): IssuingType {
  const found = last && typeOfKey(last.publicKey);
  const type = flag === undefined ? (found ?? 'issuer') : oneOf('--type', flag, ISSUING_TYPES);
  if (found && found !== type)
    throw usage(`This folder holds ${found} keys. Another type needs another folder.`);
  return type;
}

/** `before` is `undefined` in a new folder. */
async function plan(before: Scheduled[] | undefined, flags: Flags, asked: Timing) {
  const [entries, { name, scheme }] = [before ?? [], flags];
  const type = chooseType(entries.at(0), flags.type);
  const timing = timingFor(type, asked, flags['void-balances']);
  if (type === 'issuer') {
    refuseNamedFlags(type, flags);
    if (before?.length === 0 && !scheme)
      throw usage('The schedule has no key left to take the scheme from, so --scheme is required.');
    const tracing = flags['no-tracing'] ? false : flags.tracing;
    return { timing, key: await nextTokenKey(entries as Scheduled<IssuerPublicKey>[], { scheme, tracing }) };
  }
  if (flags.tracing) throw usage(`Only issuer keys trace, so ${type} keys have no --tracing.`);
  const schema = flags.schema === undefined ? undefined : await readSchemaFile(flags.schema);
  const last = entries.at(0)?.publicKey as NamedPublicKey | undefined;
  return { timing, key: await nextNamedKey(type, last, { name, schema, scheme }) };
}

function checkRoom(after: Scheduled[]): void {
  if (unexpired(after).length <= MAX_KEYS) return;
  const remedy =
    typeOfKey(after[0].publicKey) === 'balance'
      ? 'Give the oldest a notAfter in schedule.json, which voids its balances then, and rotate after that time.'
      : 'Wait for one to expire, or end them all with --start-in 0 --overlap 0.';
  throw new CommandError('too-many-keys', `Clients accept at most ${MAX_KEYS} unexpired keys. ${remedy}`);
}

export const rotate = command({
  summary: "Add an issuer's next key, or its first",
  details: `FOLDER gets a secret file for each key, and schedule.json, which is public and is
all that a verifier needs. A duration is like 90s, 30m, 12h or 7d.
A new issuer key has format 2. It traces if the last key was made with --tracing.
A credential or a balance key has the last key's name and schema.
Balance keys have no default --lifetime or --overlap: they last until you end them.`,
  operands: ['FOLDER'],
  flags: FLAGS,
  async run([folder], flags, output) {
    const asked = readTiming(flags);
    if (flags.tracing && flags['no-tracing']) throw usage('Give --tracing or --no-tracing, not both.');
    makeFolder(folder);
    const entries = await withLock(folder, async () => {
      const before = existsSync(schedulePath(folder)) ? await readEntries(folder) : undefined;
      const { key, timing } = await plan(before, flags, asked);
      const after = withNextKey(before ?? [], key.publicKey, timing);
      checkRoom(after);
      const schedule = formatSchedule(after);
      // Not even prune could read a longer one.
      if (schedule.length > MAX_TEXT_BYTES)
        throw new CommandError('too-large', 'The schedule would pass 16 MiB. Run "pqveil prune" first.');
      const secret = await secretFile(folder, key, before ?? []);
      writeFiles([secret, publicFile(folder, schedulePath(folder), schedule)], true);
      return after;
    });
    output.result(...describeSchedule(entries));
  },
});
