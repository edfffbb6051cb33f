// What both stores promise.

import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { refusal } from '../support/checks.js';
import { exec } from '../support/exec.js';
import { open, useDatabases } from './support/databases.js';
import { entry } from './support/stores.js';

const { sqlite, postgres } = useDatabases();
const inHours = (hours) => new Date(Date.now() + hours * 3_600_000);
const times = (length, make) => Promise.all(Array.from({ length }, (_, index) => make(index)));

describe.each([sqlite, postgres])('$name', ({ newPlace, lock, isEmpty }) => {
  test('simultaneous first opens share one record, kept apart by key', async () => {
    const place = await newPlace();
    const stores = await times(4, () => open(place));
    for (const key of ['a', 'b']) {
      const verdicts = await times(20, (index) => stores[index % 4].claim(entry(key, 1)));
      expect(verdicts.sort()).toEqual([...Array(19).fill(false), true]);
    }
  });

  test('entries go once the latest expiry of their key is past the grace, and the key is refused for good', async () => {
    const place = await newPlace();
    const store = await open(place);
    const kept = [
      entry('in grace', 1, inHours(-0.5)),
      entry('endless', 1),
      entry('extended', 1, inHours(-2)),
      entry('extended', 2, inHours(2)),
      entry('extended', 3, inHours(-2)),
    ];
    for (const claim of [...kept, entry('expired', 1, inHours(-2))])
      expect(await store.claim(claim)).toBe(true);
    expect(await store.removeExpired()).toBe(1);
    await store.close();

    const reopened = await open(place);
    for (const claim of [...kept, entry('expired', 1, inHours(2)), entry('expired', 2)])
      expect(await reopened.claim(claim)).toBe(false);
    for (const { keyId } of kept.slice(0, 3))
      expect(await reopened.claim({ ...entry('', 'fresh'), keyId })).toBe(true);
  });

  test('no token is accepted again while another server removes over a thousand', async () => {
    const place = await newPlace();
    const [store, remover] = await times(2, () => open(place, { timeoutMs: 60_000 }));
    const spent = (index) => entry('old', index % 1010, inHours(-2));
    expect(await times(1010, (index) => store.claim(spent(index)))).not.toContain(false);
    let removed;
    const removal = remover.removeExpired().then((count) => (removed = count));
    await times(4, async (index) => {
      for (; removed === undefined; index += 4) expect(await store.claim(spent(index))).toBe(false);
    }).finally(() => removal);
    expect(removed).toBe(1010);
  });

  test('removal runs by itself', async () => {
    const place = await newPlace();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const store = await open(place);
    await store.claim(entry('old', 1, inHours(-2)));
    vi.advanceTimersByTime(60_000);
    await store.close();
    vi.useRealTimers();
    const reopened = await open(place);
    expect(await reopened.claim(entry('old', 2))).toBe(false);
    expect(await reopened.removeExpired()).toBe(0);
  });

  test('claims throw while the database is locked, and leave their tokens unspent', async () => {
    const place = await newPlace();
    const store = await open(place, { timeoutMs: 1500 });
    const unlock = await lock(place);
    // Spread out, so that some begin to wait for the lock when their time is nearly up.
    await times(15, async (index) => {
      await sleep(40 * index);
      await refusal(() => store.claim(entry('a', index)), 'unavailable');
    });
    await unlock();
    await sleep(300);
    const other = await open(place, { timeoutMs: 60_000 });
    expect(await times(15, (index) => other.claim(entry('a', index)))).not.toContain(false);
    await expect.poll(() => store.claim(entry('a', 0)), { timeout: 60_000 }).toBe(false);
  });

  test('a store keeps its id, and opens under no other', async () => {
    const [place, otherPlace, empty] = await times(3, newPlace);
    const stores = await times(3, () => open(place));
    const [{ id }, other] = [stores[0], await open(otherPlace)];
    expect(stores.map((store) => store.id)).toEqual([id, id, id]);
    expect((await open(place, { id })).id).toBe(id);
    await refusal(() => open(otherPlace, { id }), 'wrong-store', new RegExp(`${id}.*${other.id}`));
    await refusal(() => open(empty, { id }), 'wrong-store');
    expect(await isEmpty(empty)).toBe(true);
    for (const id of ['', null, 'spent.db']) await refusal(() => open(place, { id }), 'invalid-argument');
  });

  test('bad claims are refused, and close() finishes the good ones', async () => {
    const store = await open(await newPlace());
    const good = entry('a', 1);
    const faults = [
      { keyId: "'" },
      { nonce: new Uint8Array(31) },
      { expiresAt: 5 },
      { expiresAt: new Date('') },
    ];
    for (const fault of faults) await refusal(() => store.claim({ ...good, ...fault }), 'invalid-argument');
    expect(await Promise.all([store.claim(good), store.close()])).toEqual([true, undefined]);
    await refusal(() => store.claim(good), 'disposed');
  });

  test('a process waits for its claim, and ends without close()', async () => {
    const code = `import { entry, openStore } from './tests/stores/support/stores.js';
      const store = await openStore(${JSON.stringify(await newPlace())});
      console.log(await store.claim(entry('a', 1)));`;
    const options = { cwd: root, timeout: 50_000 };
    expect(await exec(process.execPath, ['--input-type=module', '--eval', code], options)).toBe('true\n');
  });
});
