import { inspect } from 'node:util';
import { PqveilError } from 'pqveil/blind';
import { expect } from 'vitest';
import { withoutHedge } from './hedge.js';

/** Expects `action` to throw or reject with a PqveilError of this code, and returns its message. */
export async function refusal(action, code, pattern = /./) {
  const error = await (async () => action())().then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(PqveilError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(pattern) });
  return error.message;
}

/** Expects no way of printing `holder` to show more than its class's `name`. */
export function expectRedacted(holder, name) {
  const redacted = `[${name} redacted]`;
  expect([String(holder), inspect(holder), JSON.stringify(holder)]).toEqual([
    redacted,
    redacted,
    `"${redacted}"`,
  ]);
  expect(inspect(holder, { customInspect: false, showHidden: true, depth: 9 })).not.toMatch(/Uint8Array/);
}

export function flipped(bytes, bit) {
  const copy = bytes.slice();
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}

export function withByte(bytes, index, value) {
  const copy = bytes.slice();
  copy[index] = value;
  return copy;
}

export const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** Runs `action` with a random source that only ever gives `byte`, and no help from the time. */
export async function withStuckRandomness(action, byte = 7) {
  crypto.getRandomValues = (array) => array.fill(byte);
  try {
    return await withoutHedge(action);
  } finally {
    delete crypto.getRandomValues;
  }
}
