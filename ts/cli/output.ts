/** Results go to standard output and logs to standard error, as text or as lines of JSON. */
import type { Output } from './command.ts';
import { describeError } from './errors.ts';

export function createOutput(isJson: boolean): Output {
  return {
    isJson,
    result: (data, text) => console.log(isJson ? JSON.stringify(data) : text),
    warn(error) {
      const { code, message } = describeError(error);
      console.error(isJson ? JSON.stringify({ error: { code, message } }) : `pqveil: ${message}`);
    },
    advise: (advice) => console.error(isJson ? JSON.stringify({ advice }) : `pqveil: ${advice}`),
  };
}

export function columns(rows: string[][]): string {
  const width = (index: number) => Math.max(...rows.map((row) => row[index].length));
  const line = (row: string[]) => row.map((cell, index) => cell.padEnd(width(index))).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** One line for each field that has a value. Any `advice` follows as a paragraph. */
export function fields({ advice, ...data }: Record<string, string | number | boolean | undefined>): string {
  const present = Object.entries(data).filter(([, value]) => value !== undefined);
  const table = columns(present.map(([name, value]) => [name, String(value)]));
  return advice ? `${table}\n\n${advice}` : table;
}
