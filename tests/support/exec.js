// Programs and temporary folders for tests that use the package from outside.

import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';

/** Resolves to the program's standard output, or rejects with its standard error in the message. */
export async function exec(program, args, options) {
  const { stdout } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options });
  return stdout;
}

/** Call while a test file loads. The function returned makes empty folders, which go when the file is done. */
export function temporaryFolders() {
  const parent = mkdtempSync(join(tmpdir(), 'pqveil-test-'));
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return () => mkdtempSync(join(parent, 'folder-'));
}
