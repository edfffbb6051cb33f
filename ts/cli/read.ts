/** Reading files and standard input, which is named `-`. */
import { createReadStream, fstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, reasonOf, usage } from './errors.ts';

/** Room for the largest ring. */
export const MAX_TEXT_BYTES = 16 << 20;

export async function* readPieces(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path);
  } catch (error) {
    throw new CommandError('read-failed', `Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

/** A whole file, or `undefined` as soon as it is past `limit`. */
export async function readAtMost(path: string, limit: number): Promise<Buffer | undefined> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of readPieces(path)) {
    length += piece.length;
    if (length > limit) return undefined;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export async function readText(path: string): Promise<string> {
  const bytes = await readAtMost(path, MAX_TEXT_BYTES);
  if (!bytes)
    throw new CommandError(
      'too-large',
      `${path} is past 16 MiB, so it is no key, ring, schedule or configuration.`,
    );
  return new TextDecoder().decode(bytes);
}

/** `path`, or if that is a folder, the file of this `name` in it. */
export function fileOrInside(path: string, name: string): string {
  try {
    return statSync(path).isDirectory() ? join(path, name) : path;
  } catch {
    // Reading it will say what is wrong.
    return path;
  }
}

/** A second reader would find standard input empty, and the empty message would be signed. */
export function checkOneStdin(...paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === '-').length > 1) throw usage('Only one input can be "-".');
}

/** Whether `input` reads the file at `path`, under any name or through standard input. */
export function readsFrom(input: string, path: string): boolean {
  try {
    const source = input === '-' ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
    const target = statSync(path, { bigint: true });
    return source.dev === target.dev && source.ino === target.ino;
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}
