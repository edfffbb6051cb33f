import { existsSync } from 'node:fs';
import type { BlindScheme } from '../../blind/index.ts';
import {
  generateNextKey,
  inheritsTracing,
  MAX_KEYS,
  type ScheduledPublicKey,
  unexpired,
} from '../../privacy-pass/rotation.ts';
import { duration } from '../arguments.ts';
import { command } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import { makeFolder, publicFile, readEntries, schedulePath, secretFile, withLock } from '../key-folder.ts';
import { MAX_TEXT_BYTES } from '../read.ts';
import { describeSchedule, formatSchedule, isExpired } from '../schedule.ts';
import { writeFiles } from '../write.ts';

const endOf = ({ notAfter }: ScheduledPublicKey) => notAfter?.getTime() ?? Infinity;

/** An earlier key, once another is to begin at `start`. Its life is never extended, which could revive spent tokens. */
function superseded(
  entry: ScheduledPublicKey,
  now: number,
  start: number,
  overlap: number,
): ScheduledPublicKey {
  if (isExpired(entry)) return entry;
  const begins = entry.notBefore?.getTime() ?? 0;
  // One that is still waiting would overtake the new key, so it is withdrawn.
  if (begins > now && begins >= start) return { publicKey: entry.publicKey, notAfter: new Date(now) };
  return { ...entry, notAfter: new Date(Math.min(start + overlap, endOf(entry))) };
}

export const rotate = command({
  summary: "Add an issuer's next key, or its first",
  details: `FOLDER gets a secret file for each key, and schedule.json, which is public and is
all that a verifier needs. A duration is like 90s, 30m, 12h or 7d.
The new key has format 2. It traces if the last key was made with --tracing.`,
  operands: ['FOLDER'],
  flags: {
    scheme: { value: 'SCHEME', help: "As for keygen issuer (default: the last key's)" },
    tracing: { help: 'Make a tracing key, as for keygen issuer' },
    'no-tracing': { help: 'Make a key that does not trace, even if the last one does' },
    'start-in': {
      value: 'DURATION',
      help: 'When the key begins (default: 1h, or sooner to leave no gap)',
    },
    lifetime: { value: 'DURATION', help: 'How long it lasts, unless a rotation ends it (default: 90d)' },
    overlap: { value: 'DURATION', help: 'How long earlier keys last once it begins (default: 7d)' },
  },
  async run([folder], flags, output) {
    const delay = duration('start-in', flags['start-in'] ?? '1h');
    const overlap = duration('overlap', flags.overlap ?? '7d');
    // Every key has an end, since a verifier keeps spent tokens until the latest one that it was ever told.
    const lifetime = duration('lifetime', flags.lifetime ?? '90d');
    if (lifetime === 0) throw usage('--lifetime must be more than 0.');
    if (flags.tracing && flags['no-tracing']) throw usage('Give --tracing or --no-tracing, not both.');
    makeFolder(folder);
    const entries = await withLock(folder, async () => {
      const hasSchedule = existsSync(schedulePath(folder));
      const before = hasSchedule ? await readEntries(folder) : [];
      const beside = unexpired(before).map(({ publicKey }) => publicKey);
      const last = before.at(0)?.publicKey;
      const scheme = (flags.scheme as BlindScheme | undefined) ?? last?.scheme;
      if (hasSchedule && !scheme)
        throw usage('The schedule has no key left to take the scheme from, so --scheme is required.');
      const tracing = flags.tracing ?? (!flags['no-tracing'] && inheritsTracing(last, scheme));
      const key = await generateNextKey({ beside, scheme, tracing });
      // The directory states whole seconds.
      const now = Math.floor(Date.now() / 1000) * 1000;
      const lastEnd = Math.max(now, ...before.map(endOf));
      const start = flags['start-in'] === undefined ? Math.min(now + delay, lastEnd) : now + delay;
      const after = [
        { publicKey: key.publicKey, notBefore: new Date(start), notAfter: new Date(start + lifetime) },
        ...before.map((entry) => superseded(entry, now, start, overlap)),
      ];
      if (unexpired(after).length > MAX_KEYS) {
        throw new CommandError(
          'too-many-keys',
          `Clients accept at most ${MAX_KEYS} unexpired keys. Wait for one to expire, or end them all with --start-in 0 --overlap 0.`,
        );
      }
      const schedule = formatSchedule(after);
      // Not even prune could read a longer one.
      if (schedule.length > MAX_TEXT_BYTES)
        throw new CommandError('too-large', 'The schedule would pass 16 MiB. Run "pqveil prune" first.');
      const secret = await secretFile(folder, key, before);
      writeFiles([secret, publicFile(folder, schedulePath(folder), schedule)], true);
      return after;
    });
    output.result(...describeSchedule(entries));
  },
});
