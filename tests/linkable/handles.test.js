// Both subpaths keep prepared rings in their module, which may drop any of them at any time.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { LinkableRing, MemberKey } from 'pqveil/linkable';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loader as linkableLoader } from '../../dist/linkable/module.js';
import { loader as signLoader } from '../../dist/sign/module.js';
import { refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';
import { ringBytesAround } from './support/members.js';

const message = 'message';
/** How many rings a module keeps, however small. */
const CAPACITY = 1024;
/** More than this file uses. */
const HANDLES = Array.from({ length: 3 * CAPACITY }, (_, index) => index);
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
afterEach(() => vi.unstubAllGlobals());

describe.each([
  ['LinkableRing', LinkableRing, MemberKey, linkableLoader, 'signUnlinkable', 'verifyUnlinkable'],
  ['Ring', Ring, SigningKey, signLoader, 'sign', 'verify'],
])('a %s', async (_, Rings, Key, loader, sign, verify) => {
  const [key, other, wasm] = [await Key.generate(), await Key.generate(), await loader.load()];
  const isPrepared = (handle) => wasm.call((exports) => exports.is_prepared(handle));
  const newestHandle = () => HANDLES.findLast(isPrepared);
  const ring = await Rings.from([key.publicKey]);
  const handle = newestHandle();
  const signature = ring[sign]({ key, message });

  test('is prepared again after newer rings have pushed it out, and is never taken for one of them', async () => {
    const [bytes, newer] = [(await Rings.from([other.publicKey])).toBytes(), []];
    while (newer.length < CAPACITY) newer.push(await Rings.fromBytes(bytes));
    expect(isPrepared(handle)).toBe(false);
    expect([ring[verify]({ signature, message }), isPrepared(handle)]).toEqual([true, true]);
    expect([newer[0].has(key.publicKey), newer[0].has(other.publicKey)]).toEqual([false, true]);
  });

  test('signs after a trap has replaced the module', async () => {
    const modules = memories.length;
    await refusal(() => wasm.call((exports) => exports.ring_has(0, key.publicKey.toBytes())), 'internal');
    expect(ring[verify]({ signature: ring[sign]({ key, message }), message })).toBe(true);
    expect(memories).toHaveLength(modules + 1);
  });

  test('leaves the module once nothing can reach it', async () => {
    const kept = [await Rings.from([other.publicKey])];
    const dropped = newestHandle();
    expect(dropped).toBeGreaterThan(handle);
    kept.pop();
    await vi.waitFor(() => {
      collectGarbage();
      expect(isPrepared(dropped)).toBe(false);
    }, 10_000);
    expect([isPrepared(handle), ring.has(key.publicKey)]).toEqual([true, true]);
  });

  test('needs no FinalizationRegistry', async () => {
    vi.stubGlobal('FinalizationRegistry', undefined);
    expect((await Rings.fromBytes(ring.toBytes()))[verify]({ signature, message })).toBe(true);
  });
});

test('a large ring has all its memory before its first member is read', async () => {
  const [wasm, bytes] = [await linkableLoader.load(), ringBytesAround(await MemberKey.generate(), 2 ** 19)];
  const total = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
  const before = total();
  wasm.call((exports) => exports.begin_ring(bytes.subarray(0, 64), bytes.length));
  const reserved = total();
  expect(reserved - before).toBeGreaterThan(12 << 20);
  await LinkableRing.fromBytes(bytes);
  expect(total()).toBe(reserved);
});

test('192 MiB of rings take little more than 128 MiB in the module, and all stay usable', async () => {
  const key = await MemberKey.generate();
  const [bytes, rings] = [ringBytesAround(key, 2 ** 16), []];
  while (rings.length < 96) rings.push(await LinkableRing.fromBytes(bytes));
  expect([rings[0].has(key.publicKey), rings[95].has(key.publicKey)]).toEqual([true, true]);
  const largest = Math.max(...memories.map(({ buffer }) => buffer.byteLength));
  expect(largest).toBeGreaterThan(128 << 20);
  expect(largest).toBeLessThan(140 << 20);
});
