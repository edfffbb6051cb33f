/** What a stored share says of itself, none of which is secret. It takes no lock, so its party may be running. */
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { MAX_ENCODING_BYTES } from '../../shared/checks/arguments.ts';
import type { Member, ShareStatus } from '../../threshold/index.ts';
import { about, CommandError } from '../errors.ts';
import { fields } from '../output.ts';
import { isStoredShare } from '../precious.ts';
import { readAtMost } from '../read.ts';

/** A share's header: its format, kind and scheme. */
const HEADER_BYTES = 3;

/** Only a plain file is looked at, since a pipe can be read once. */
export function looksLikeShare(path: string): boolean {
  try {
    if (!statSync(path).isFile()) return false;
    const [head, file] = [Buffer.alloc(HEADER_BYTES), openSync(path, 'r')];
    try {
      readSync(file, head);
    } finally {
      closeSync(file);
    }
    return isStoredShare(head);
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

export async function readShare(path: string): Promise<ShareStatus & { format: number }> {
  const { inspectShare } = await import('../../threshold/status.ts');
  const bytes = await readAtMost(path, MAX_ENCODING_BYTES);
  if (!bytes) throw new CommandError('too-large', `${path} is past 2 MiB, so it is no share.`);
  try {
    return { format: bytes[0], ...(await about(path, () => inspectShare(bytes))) };
  } finally {
    bytes.fill(0);
  }
}

/** As `party create` and OpenSSL print it, since operators compare these by eye. */
export const showFingerprint = (hex: string) => hex.toUpperCase().replace(/..(?!$)/g, '$&:');

export function memberRows(members: readonly Member[] = [], prefix = ''): Record<string, string> {
  return Object.fromEntries(
    members.map(({ index, fingerprint }) => [
      `${prefix}party ${index}`,
      fingerprint ? showFingerprint(fingerprint) : 'no certificate recorded',
    ]),
  );
}

export async function describeShare(path: string): Promise<[object, string]> {
  const { format, index, current, pending, isRebuildable } = await readShare(path);
  const { keyId, epoch, members } = current ?? {};
  const summary = { type: 'threshold share', format, index, keyId, epoch, isRebuildable };
  const rows = {
    ...memberRows(members),
    pendingEpoch: pending?.epoch,
    ...memberRows(pending?.members, 'pending '),
  };
  return [{ ...summary, members, pending }, fields({ ...summary, ...rows })];
}
