// Runs before each test file, which may follow another in the same worker.

import { afterAll, expect, vi } from 'vitest';

// Helpers load anew, with their state and their hooks. The built package stays, since Node itself loaded it.
vi.resetModules();

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

/** Vitest takes seconds over a megabyte. All but equal bytes of one class is still left to it. */
function equalBytes(first, second) {
  if (!(first instanceof Uint8Array && second instanceof Uint8Array)) return undefined;
  return (first.constructor === second.constructor && Buffer.compare(first, second) === 0) || undefined;
}

const ADDED = Symbol.for('pqveil.equality-testers');
if (!globalThis[ADDED]) expect.addEqualityTesters([equalBytes]);
globalThis[ADDED] = true;
