// A random source that repeats, as in a restored virtual machine, must not link a signer or repeat a pad.
import { WeakPrf } from 'pqveil/mpc';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { afterEach, expect, test, vi } from 'vitest';

const stickRandomness = () =>
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => array.fill(7));
afterEach(() => vi.restoreAllMocks());

test("a member's two ring signatures of one message differ", async () => {
  const key = await SigningKey.generate();
  const ring = await Ring.from([key.publicKey, (await SigningKey.generate()).publicKey]);
  stickRandomness();
  const signatures = [0, 1].map(() => ring.sign({ key, message: 'yes' }));
  expect(signatures[0]).not.toEqual(signatures[1]);
  expect(signatures.map((signature) => ring.verify({ signature, message: 'yes' }))).toEqual([true, true]);
});

test('two inputs are split with different pads', async () => {
  const prf = await WeakPrf.from({ protocol: 'f2f3' });
  stickRandomness();
  const [first, second] = ['a', 'b'].map((data) => prf.split(prf.hashInput(data))[1]);
  expect(first).not.toEqual(second);
});
