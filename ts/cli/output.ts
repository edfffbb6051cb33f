/** Results go to standard output and logs to standard error, as text or as lines of JSON. */
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import type { Output } from './command.ts';
import { describeError } from './errors.ts';

/** What a log may hold in memory while its reader is stalled. */
const MAX_BACKLOG_BYTES = 1 << 20;

export function log(line: string): void {
  if (process.stderr.writableLength < MAX_BACKLOG_BYTES) console.error(line);
}

/** Failures are `error` events of `process.stdout`. By itself it drops what is meant for a disk, and misses a short write. */
export function print(data: string | Uint8Array): void {
  const stdout: Writable = process.stdout;
  if (stdout instanceof Socket) return void stdout.write(data);
  try {
    writeFileSync(1, data);
  } catch (error) {
    stdout.emit('error', error);
  }
}

export function createOutput(isJson: boolean): Output {
  return {
    isJson,
    result: (data, text) => print(`${isJson ? JSON.stringify(data) : text}\n`),
    warn(error) {
      const { code, message } = describeError(error);
      log(isJson ? JSON.stringify({ error: { code, message } }) : `pqveil: ${message}`);
    },
    advise: (advice) => log(isJson ? JSON.stringify({ advice }) : `pqveil: ${advice}`),
  };
}

export function columns(rows: string[][]): string {
  const width = (index: number) => Math.max(...rows.map((row) => row[index].length));
  const line = (row: string[]) => row.map((cell, index) => cell.padEnd(width(index))).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** A key's name and schema are its maker's text, which must not steer a terminal or pass for another line. */
function printable(value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** One line for each field that has a value. Any `advice` follows as a paragraph. */
export function fields({ advice, ...data }: Record<string, unknown>): string {
  const present = Object.entries(data).filter(([, value]) => value !== undefined);
  const table = columns(present.map(([name, value]) => [name, printable(value)]));
  return advice ? `${table}\n\n${advice}` : table;
}
