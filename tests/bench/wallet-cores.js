// Browsers that are held to one core and to two, with profiles on disk as a user's is. Holding needs Linux's taskset.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../support/browser/launch-options.js';

/** The cores that this process may use, or none where it cannot be held to fewer. */
export function allowedCores() {
  if (process.platform !== 'linux') return [];
  const [, list] = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

/** Holds this process, which is the issuer, and whatever it starts next. */
export function holdTo(cores) {
  if (cores.length > 0)
    execFileSync('taskset', ['--all-tasks', '--pid', '--cpu-list', `${cores}`, `${process.pid}`]);
}

/** Runs `use` with the page of a new browser, all of whose processes stay on `cores`. */
export async function withBrowserOn(cores, use) {
  const profile = mkdtempSync(join(tmpdir(), 'pqveil-bench-'));
  holdTo(cores);
  const context = await chromium.launchPersistentContext(profile, launchOptions);
  try {
    return await use(context.pages()[0]);
  } finally {
    await context.close();
    rmSync(profile, { recursive: true });
  }
}
