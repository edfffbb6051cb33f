import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

export function readText(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Only the owner can read it. A crash leaves the old file or the new one, and never half of one. */
export function writeText(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

export async function readOrCreate(path: string, create: () => string | Promise<string>): Promise<string> {
  const stored = readText(path);
  if (stored !== undefined) return stored;
  const text = await create();
  writeText(path, text);
  return text;
}
