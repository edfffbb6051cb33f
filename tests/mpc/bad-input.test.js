import { Correlations, KeyShare, localLinks, MpcSession, WeakPrf } from 'pqveil/mpc';
import { OprfKey } from 'pqveil/oprf';
import { expect, test, vi } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { stream } from '../support/transcript.js';
import { CIRCULANT, FIXED, inputsOf, keysOf, PROTOCOLS, prfOf } from './support/parties.js';

const prf = await prfOf('f2f3');
const keys = await keysOf(prf);
const inputs = inputsOf(prf, 1);

test('a protocol must be named, and only the circulant ones take a size', async () => {
  await refusal(() => WeakPrf.from({}), 'invalid-argument');
  await refusal(() => WeakPrf.from({ protocol: 'F2F3' }), 'unknown-scheme', /f2f3/);
  await refusal(() => WeakPrf.from({ protocol: 'f2f3', n: 512 }), 'unknown-option');
  for (const protocol of FIXED)
    await refusal(
      () => WeakPrf.from({ protocol, size: { n: 1024, t: 81 } }),
      'invalid-argument',
      /fixed size/,
    );
  for (const protocol of CIRCULANT)
    await refusal(() => WeakPrf.from({ protocol }), 'invalid-argument', /research only/);
});

test.each([
  { n: 15, t: 1 },
  { n: 2049, t: 1 },
  { n: 16, t: 17 },
  { n: 16, t: 0 },
  { n: 0, t: 0 },
  { n: 16 },
  { n: 16.5, t: 1 },
  { n: '16', t: 1 },
  { n: 2 ** 32 + 16, t: 1 },
  { n: 16, t: 2 ** 32 + 1 },
  null,
  256,
])('the size %j is refused', (size) =>
  refusal(() => WeakPrf.from({ protocol: 'circulant', size }), 'invalid-argument'),
);

test('a function states its lengths and its largest batch', async () => {
  const prfs = [
    ...FIXED.map((name) => prfOf(name)),
    ...[16, 257, 2048].map((n) => prfOf('circulant', { n, t: 6 })),
  ];
  expect(
    (await Promise.all(prfs)).map((each) => [each.inputLength, each.outputLength, each.maxBatch]),
  ).toEqual([
    [128, 17, 4096],
    [103, 16, 4096],
    [128, 17, 512],
    [2, 2, 4096],
    [33, 2, 1016],
    [256, 2, 16],
  ]);
});

test('constructors are private', async () => {
  for (const Class of [WeakPrf, KeyShare, MpcSession, Correlations])
    await refusal(() => new Class(), 'invalid-argument');
});

test('values must have the right length, and be canonical', async () => {
  await refusal(() => prf.hashInput(5), 'invalid-argument');
  await refusal(() => prf.hashInput('\ud800'), 'invalid-argument');
  await refusal(() => prf.hashInput(new Uint8Array((1 << 20) + 1)), 'too-large');
  await refusal(() => prf.split('not hashed'), 'invalid-argument');
  await refusal(() => prf.split(new Uint8Array(32)), 'invalid-argument', /32 bytes.*128/);
  const zero = new Uint8Array(17);
  for (const shares of [zero, [zero], [zero, zero, zero], [zero, zero.subarray(1)]])
    await refusal(() => prf.combine(shares), 'invalid-argument');
  for (const bad of [withByte(zero, 0, 243), withByte(zero, 16, 3)]) {
    await refusal(() => prf.combine([bad, zero]), 'malformed');
    await refusal(() => prf.combine([zero, bad]), 'malformed');
  }
  for (const [protocol, at, value] of [
    ['f3f2', 0, 243],
    ['f3f2', 102, 9],
    ['circulant', 16, 8],
  ]) {
    const prf = await prfOf(protocol);
    const [keys, bad] = [await keysOf(prf), withByte(prf.hashInput(''), at, value)];
    await refusal(() => prf.split(bad), 'malformed');
    await refusal(() => prf.evaluate({ keys, inputs: [prf.hashInput(''), bad] }), 'malformed');
  }
});

test('the plain function takes every share of its own key', async () => {
  const [other] = await keysOf(await prfOf('garbled'));
  for (const bad of [keys[0], [keys[0]], [...keys, keys[0]], [keys[0], keys[1].toBytes()]])
    await refusal(() => prf.evaluate({ keys: bad, inputs }), 'invalid-argument');
  await refusal(() => prf.evaluate({ keys: [keys[0], other], inputs }), 'wrong-scheme');
  await refusal(() => prf.evaluate({ keys, inputs: Array(4097).fill(inputs[0]) }), 'too-large');
});

test('an opening checks its arguments before it sends anything', async () => {
  const link = { ...localLinks(2)[0], send: vi.fn() };
  const oprf = await prfOf('circulant-oprf1');
  const [[oprfKey], [otherSize], [disposed]] = await Promise.all(
    [oprf, await prfOf('circulant-oprf1', { n: 131, t: 80 }), prf].map(keysOf),
  );
  disposed.dispose();
  for (const [options, code] of [
    [{ prf: 'f2f3' }, 'invalid-argument'],
    [{ index: 2 }, 'invalid-argument'],
    [{ index: '0' }, 'invalid-argument'],
    [{ key: undefined }, 'invalid-argument'],
    [{ key: keys[0].toText() }, 'invalid-argument'],
    [{ key: disposed }, 'disposed'],
    [{ key: oprfKey }, 'wrong-scheme'],
    [{ prf: oprf, key: otherSize }, 'wrong-scheme'],
    [{ prf: oprf, key: undefined }, 'invalid-argument'],
    [{ prf: oprf, key: oprfKey, index: 1 }, 'invalid-argument'],
    [{ link: {} }, 'invalid-argument'],
    [{ timeoutMs: 0 }, 'invalid-argument'],
    [{ signal: AbortSignal.abort() }, 'aborted'],
    [{ dealer: true }, 'unknown-option'],
  ])
    await refusal(() => MpcSession.open({ prf, index: 0, key: keys[0], link, ...options }), code);
  expect(link.send).not.toHaveBeenCalled();
});

test.each(PROTOCOLS)('a share of %s is fresh, and survives being pasted', async (protocol) => {
  const prf = await prfOf(protocol);
  const [[key], [other]] = [await keysOf(prf), await keysOf(prf)];
  expect(key.toBytes()).not.toEqual(other.toBytes());
  const read = await KeyShare.fromText(`\ufeff "${key.toText().replace(/.{40}/g, '$&\r\n')}"\n`);
  expect([read.toBytes(), { ...read.prf }]).toEqual([key.toBytes(), { ...prf }]);
});

test('a damaged share, or another key, is refused', async () => {
  const [bytes, text] = [keys[0].toBytes(), keys[0].toText()];
  for (let at = 2; at < bytes.length; at++)
    await refusal(() => KeyShare.fromBytes(flipped(bytes, 8 * at)), 'malformed');
  await refusal(() => KeyShare.fromBytes(bytes.subarray(0, -1)), 'truncated');
  await refusal(() => KeyShare.fromBytes(Uint8Array.of(...bytes, 0)), 'malformed');
  await refusal(() => KeyShare.fromText(text.replace('f2f3', 'f3f2')), 'malformed');
  const oprfKey = await OprfKey.generate();
  await refusal(() => KeyShare.fromBytes(oprfKey.toBytes()), 'wrong-kind');
  await refusal(() => KeyShare.fromText(oprfKey.toText()), 'wrong-kind');
});

test('a sealed share is read only at a size that its protocol has', async () => {
  function read(number, n, t) {
    const content = Uint8Array.of(1, 25, number, n & 255, n >> 8, t, 0, ...new Uint8Array(32));
    const seal = stream('pqveil/1/seal', { owner: [], content }, 'checksum')(8);
    return KeyShare.fromBytes(Uint8Array.of(...content, ...seal));
  }
  expect((await read(117, 16, 16)).prf.size).toEqual({ n: 16, t: 16 });
  for (const size of [
    [112, 512, 81],
    [117, 0, 0],
    [117, 16, 17],
    [115, 65_535, 1],
  ])
    await refusal(() => read(...size), 'malformed');
});
