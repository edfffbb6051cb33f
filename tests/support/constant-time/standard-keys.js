// What MAYO's and Picnic's keys share: three forms, each written and read in constant time.
import { beforeAll, test } from 'vitest';
import { expectConstantTime, times } from './expectations.js';

/**
 * Adds the tests of `count` keys of a scheme, which must each have done `work`. The list that it returns has their
 * forms once the tests begin.
 */
export function testKeys(traced, SigningKey, { scheme, count, work, testsReading = true }) {
  const keys = [];
  let generated;

  beforeAll(async () => {
    // Memory is restored after a traced run, so these keys do not stay expanded in the cache.
    generated = await traced.traces(times(count, String), {
      async run() {
        const key = await SigningKey.generate({ scheme });
        return { bytes: key.toBytes(), text: key.toText(), raw: key.toRaw() };
      },
    });
    keys.push(...generated.map(({ result }) => result));
  });

  test('generates and writes every key alike', () => {
    expectConstantTime(
      generated.map((trace) => Object.assign(trace, { result: trace.result.bytes })),
      work,
    );
  });

  if (testsReading) {
    test.each([
      ['bytes', ({ bytes }) => SigningKey.fromBytes(bytes)],
      ['text', ({ text }) => SigningKey.fromText(text)],
      ['raw form', ({ raw }) => SigningKey.fromRaw({ scheme, bytes: raw })],
    ])('reads the %s of every key alike', async (_, load) => {
      const run = async (key) => {
        const loaded = await load(key);
        return Buffer.concat([loaded.toBytes(), loaded.publicKey.toBytes()]);
      };
      expectConstantTime(await traced.traces(keys, { run }), work);
    });
  }
  return keys;
}
