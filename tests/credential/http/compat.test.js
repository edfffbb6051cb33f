import { HolderSecret } from 'pqveil/credential';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readFixture } from '../../support/fixtures.js';
import { loginOf, memoryRecords, SELLER, SITE } from './support/deployment.js';
import { connectToAll, DAY } from './support/history.js';

test('stored holder ids, resets, rate tags and orders still hold', async () => {
  const { text, bytes } = readFixture('credential-http-records');
  const records = memoryRecords();
  for (const [name, value] of Object.entries(bytes)) records.stored.set(name, value);
  const { client } = await connectToAll(records);
  const secret = await HolderSecret.fromText(text.secret);
  vi.useFakeTimers({ toFake: ['Date'], now: DAY });
  onTestFinished(() => vi.useRealTimers());

  await expect(client.obtain(loginOf('alice'))).rejects.toThrow(/another secret/);
  await expect(client.obtain(loginOf('bob'))).rejects.toThrow(/before 2100-01-02T01/);
  await client.obtain(loginOf('alice'), { secret });
  await expect(client.fetch(SITE)).rejects.toMatchObject({ code: 'rate-limited' });
  await expect(client.buy(SELLER, { order: 'paid 1' })).rejects.toThrow(/order was filled/);
});
