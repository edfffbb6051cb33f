import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { ringAround, strangers } from '../sign/support/sign.js';
import { refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';

const MAX_MEMBERS = 65_536;
const message = 'message';
const key = await SigningKey.generate();

// Memory never shrinks, so this comes first.
test('a ring of 4,096 takes less than 64 MiB', async () => {
  const ring = await ringAround(key, 4096);
  expect(ring.verify({ signature: ring.sign({ key, message }), message })).toBe(true);
  // The deepest tree takes the most. Verifying takes as much as signing.
  ring.sign({ key, message, profile: 'short' });
  expect(memories[0].buffer.byteLength).toBeLessThan(64 << 20);
});

test('the largest ring signs and loads again, and one more member is refused', async () => {
  const [extra, ...others] = await strangers(MAX_MEMBERS);
  const ring = await Ring.from([key.publicKey, ...others]);
  const signature = ring.sign({ key, message });
  const loaded = await Ring.fromBytes(ring.toBytes());
  expect([loaded.size, loaded.verify({ signature, message })]).toEqual([MAX_MEMBERS, true]);
  const file = ring.toText();
  expect((await Ring.fromText(file)).id).toBe(ring.id);

  await refusal(() => Ring.from([key.publicKey, extra, ...others]), 'too-large', /65,536/);
  await refusal(() => Ring.fromText(file + extra.toText()), 'too-large', /line 65537/);
});
