/** Writing files whole or not at all, and never through a link. */
import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, lstatSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Access, grant } from './access.ts';
import { CommandError, reasonOf } from './errors.ts';
import { preciousKind, preciousKindAt } from './precious.ts';
import { deferSignals } from './signals.ts';

export interface NewFile {
  path: string;
  /** `undefined` removes the file, if there is one. It cannot be the last. */
  data: string | Uint8Array | undefined;
  isSecret?: boolean;
  /** Its owner and mode, if they are not to follow this process's user and umask. */
  access?: Access;
}

export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new CommandError('write-failed', `Cannot write ${path}: ${reasonOf(error)}.`);
  }
}

/**
 * Throws unless `path` may be written, and says whether a file is there. Even by `force`, a precious file gives way only
 * to another of its `kind`.
 */
export function checkTarget(path: string, force = false, kind?: string): boolean {
  const found = writing(path, () => lstatSync(path, { throwIfNoEntry: false }));
  if (found && !found.isFile())
    throw new CommandError(
      'exists',
      `${path} is a link, a folder or a device. Remove it, or choose another name.`,
    );
  const held = found && writing(path, () => preciousKindAt(path));
  if (held && held !== kind)
    throw new CommandError(
      'exists',
      `${path} holds ${held}, which even --force does not replace. Choose another name.`,
    );
  if (found && !force) throw new CommandError('exists', `${path} exists. Pass --force to replace it.`);
  return found !== undefined;
}

const scratchBeside = (path: string) => join(dirname(path), `.pqveil-${randomUUID()}.tmp`);

/** A new name survives a power cut only once its folder is synced. */
function syncFolderOf(path: string): void {
  try {
    const folder = openSync(dirname(path), 'r');
    try {
      fsyncSync(folder);
    } finally {
      closeSync(folder);
    }
  } catch {
    // Windows and some file systems cannot, and the file is in place either way.
  }
}

function stage(path: string, data: string | Uint8Array, { isSecret, access }: NewFile): void {
  const file = openSync(path, 'wx', isSecret ? 0o600 : 0o644);
  try {
    if (access) grant(file, access);
    writeFileSync(file, data);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Writes all of the files, or none. The last is replaced in one step, so put the one that matters most there. */
export function writeFiles(files: NewFile[], force = false): void {
  deferSignals();
  writeWhole(files, force);
}

/** The same, for a server, whose signals are its own. */
export function writeWhole(files: NewFile[], force = false): void {
  const plans = files.map((file) => ({
    ...file,
    // Bytes replace nothing precious. A signature without a header could pass for a share by chance.
    exists: checkTarget(file.path, force, preciousKind(typeof file.data === 'string' ? file.data : '')),
    staged: scratchBeside(file.path),
    backup: scratchBeside(file.path),
  }));
  const undo: (() => void)[] = [];
  try {
    for (const plan of plans) {
      const { path, staged, data } = plan;
      if (data === undefined) continue;
      undo.push(() => rmSync(staged, { force: true }));
      writing(path, () => stage(staged, data, plan));
    }
    for (const { path, staged, backup, exists, data } of plans) {
      if (data === undefined && !exists) continue;
      writing(path, () => {
        if (!exists) {
          // Claims the name, since a rename would replace a file that appeared after the check.
          writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
          undo.push(() => rmSync(path));
        } else if (path !== files.at(-1)?.path) {
          renameSync(path, backup);
          undo.push(() => renameSync(backup, path));
        }
        if (data !== undefined) renameSync(staged, path);
      });
      syncFolderOf(path);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
  for (const { backup } of plans) rmSync(backup, { force: true });
}
