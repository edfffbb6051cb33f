/** Reading files and standard input, which is named `-`. */
import { createReadStream, fstatSync, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { CommandError, reasonOf, usage } from './errors.ts';

/** Room for the largest ring of signing keys. */
export const MAX_TEXT_BYTES = 16 << 20;

/** For a disk or a folder, `process.stdin` is an empty stream. So it serves only for pipes and terminals. */
const standardInput = () =>
  process.stdin instanceof Socket ? process.stdin : createReadStream('', { fd: 0, autoClose: false });

/** Node opens the null device in place of a closed standard input, which would then pass for an empty message. */
function isNullDevice(path: string): boolean {
  const stats = path === '-' ? fstatSync(0) : statSync(path);
  return stats.isCharacterDevice() && stats.rdev === statSync(devNull).rdev;
}

export async function* readPieces(path: string): AsyncGenerator<Uint8Array> {
  try {
    // Standard input has other names too, such as /dev/stdin.
    if (path !== devNull && isNullDevice(path))
      throw new Error(
        'it is closed, or the null device. If you mean it to be empty, give an empty file or pipe',
      );
    yield* path === '-' ? standardInput() : createReadStream(path);
  } catch (error) {
    throw new CommandError(
      'read-failed',
      `Cannot read ${path === '-' ? 'standard input' : path}: ${reasonOf(error)}.`,
    );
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

/** A text that is past the usual limit has the one that `limitFor` gives its start. */
export async function readText(path: string, limitFor = (_head: string) => MAX_TEXT_BYTES): Promise<string> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  let limit: number | undefined;
  for await (const piece of readPieces(path)) {
    length += piece.length;
    pieces.push(piece);
    if (length <= MAX_TEXT_BYTES) continue;
    limit ??= limitFor(new TextDecoder().decode(Buffer.concat(pieces)));
    if (length > limit)
      throw new CommandError(
        'too-large',
        `${path} is past ${limit >> 20} MiB, so it is no key, ring, schedule or configuration.`,
      );
  }
  const bytes = Buffer.concat(pieces.splice(0));
  if (['fffe', 'feff'].includes(bytes.toString('hex', 0, 2)))
    throw new CommandError('malformed', `${path} is in UTF-16. Save it as UTF-8.`);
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

/** A file's size, or 0 if it has none. */
export function sizeOf(path: string): number {
  try {
    return (path === '-' ? fstatSync(0) : statSync(path)).size;
  } catch {
    // Reading it will say what is wrong.
    return 0;
  }
}

/** What an input reads, under any name. */
function identify(input: string): { id: string; isStream: boolean } | undefined {
  try {
    const stats = input === '-' ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
    return { id: `${stats.dev}:${stats.ino}`, isStream: stats.isFIFO() || stats.isSocket() };
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}

/** A second reader would find standard input or a pipe empty, and the empty message would be signed. */
export function checkOneStdin(...paths: (string | undefined)[]): void {
  const inputs = paths.filter((path) => path !== undefined);
  if (inputs.filter((path) => path === '-').length > 1) throw usage('Only one input can be "-".');
  const pipes = inputs.map(identify).flatMap((input) => (input?.isStream ? input.id : []));
  if (new Set(pipes).size < pipes.length)
    throw usage('Two inputs are the same pipe, which can be read only once.');
}

/** Whether `input` reads the file at `path`, under any name or through standard input. */
export function readsFrom(input: string, path: string): boolean {
  const source = identify(input);
  return source !== undefined && source.id === identify(path)?.id;
}
