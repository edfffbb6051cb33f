import { BalanceKey, IssuerKey, IssuerPublicKey } from 'pqveil/credential';
import { expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { obtain, refusalAbout } from './support/api.js';

const generate = (schema, scheme) => IssuerKey.generate({ name: 'id.example', schema, scheme });
const numbered = (length, value) => Array.from({ length }, (_, index) => value(index));

/** Issues `attributes`, discloses them all, and gives the token's length. */
async function showAll(issuer, attributes) {
  const policy = { disclose: Object.keys(attributes) };
  const showing = (await obtain(issuer, attributes)).show({ policy });
  expect(new Map(Object.entries(showing.disclosed))).toEqual(new Map(Object.entries(attributes)));
  expect(issuer.publicKey.verify({ ...showing, policy })).toBe(true);
  return showing.token.length;
}

test("each type's extremes come back as they went in", async () => {
  const schema = {
    flag: 'boolean',
    day: 'date',
    only: ['x'],
    safe: 53,
    big: 54,
    widest: 128,
    text: { string: 7 },
  };
  const issuer = await generate(schema);
  await showAll(issuer, {
    flag: false,
    day: '0001-01-01',
    only: 'x',
    safe: 0,
    big: 0n,
    widest: 0n,
    text: '',
  });
  const highest = { safe: 2 ** 53 - 1, big: 2n ** 54n - 1n, widest: 2n ** 128n - 1n };
  // Three bytes that decoders like to drop, and four of one character.
  await showAll(issuer, { flag: true, day: '9999-12-31', only: 'x', ...highest, text: '\ufeff🙂' });
});

test.each(['uov-fast', 'uov-balanced'])(
  'in %s, 248 bits are small, and 249 to 824 are wide',
  async (scheme) => {
    const length = async (bytes, rest) => {
      const issuer = await generate({ text: { string: bytes }, rest }, scheme);
      return showAll(issuer, { text: 'z'.repeat(bytes), rest: 2 ** rest - 1 });
    };
    const [small, wide, widest] = [await length(30, 8), await length(30, 9), await length(102, 8)];
    expect(wide - small).toBeGreaterThan(2000);
    expect(widest - wide).toBeLessThan(2000);
  },
);

test("a schema's names have a limit, which bounds the time to read a stranger's key", async () => {
  const choices = numbered(1024, (index) => String(index).padEnd(64, '.'));
  await refusal(() => generate({ choices }), 'too-large', /64 KiB/);
});

test('a key whose name hides behind a byte order mark is refused', async () => {
  const bytes = Buffer.from(
    (await IssuerKey.generate({ name: '___id.example', schema: {} })).publicKey.toBytes(),
  );
  bytes.write('\ufeff', bytes.indexOf('___'));
  await refusal(() => IssuerPublicKey.fromBytes(bytes), 'malformed');
});

test('a schema that is too large is told how much fits', async () => {
  await refusal(
    () => generate({ text: { string: 103 }, flag: 'boolean' }),
    'too-large',
    /825 bits, and 824 fit.*"flag"/,
  );
  const schema = { text: { string: 11 }, flag: 'boolean' };
  await refusal(() => BalanceKey.generate({ name: 'a', schema }), 'too-large', /89 bits, and 88 fit/);
  await refusal(() => generate(Object.fromEntries(numbered(129, (index) => [index, 1]))), 'too-large', /128/);
});

test('names that mean something to JavaScript are only names', async () => {
  const names = ['z', '__proto__', 'constructor', 'toJSON', 'then', '10', '2'];
  const issuer = await generate(Object.fromEntries(names.map((name, index) => [name, 3 + index])));
  const attributes = Object.fromEntries(names.map((name, index) => [name, 2 ** (3 + index) - 1]));
  await showAll(issuer, attributes);
  const credential = await obtain(issuer, attributes);
  expect(Object.getPrototypeOf(credential.attributes)).toBe(Object.prototype);
  for (const name of names) {
    expect(credential.unmet({ where: { [name]: { equals: 1 } } })).toBe(name);
    const fewer = Object.fromEntries(Object.entries(attributes).filter(([key]) => key !== name));
    await refusalAbout(name, () => obtain(issuer, fewer), 'invalid-argument', /missing/);
  }
});

test('a key carries its schema, and is checked against the one that a program expects', async () => {
  const schema = { born: 'date', country: ['DE', 'FR'], points: 'uint16', city: { string: 4 } };
  const given = structuredClone(schema);
  const making = generate(given);
  given.country.push('IT');
  const bytes = (await making).publicKey.toBytes();
  const read = (expected) => IssuerPublicKey.fromBytes(bytes, { schema: expected });

  const found = (await read(Object.fromEntries(Object.entries(schema).reverse()))).schema;
  expect(Object.entries(found)).toEqual(Object.entries({ ...schema, points: 16 }));
  expect([found, found.country, found.city].map(Object.isFrozen)).toEqual([true, true, true]);
  for (const [name, type] of [
    ['born', 22],
    ['country', ['FR', 'DE']],
    ['points', 15],
    ['city', 32],
    ['extra', 1],
  ])
    await refusalAbout(name, () => read({ ...schema, [name]: type }), 'wrong-key');
  await refusalAbout('born', () => read({}), 'wrong-key');
});

test.each([
  ['no bits', 0],
  ['half a bit', 1.5],
  ['too many bits', 129, 'too-large'],
  ['an unknown word', 'uint7'],
  ['a string with no length', 'string'],
  ['a constructor', Boolean],
  ['nothing', undefined],
  ['no choices', []],
  ['a choice twice', ['a', 'a']],
  ['a number for a choice', [1]],
  ['an empty choice', ['']],
  ['a choice with a byte order mark', ['\ufeffDE']],
  ['a long choice', ['é'.repeat(33)], 'too-large'],
  ['too many choices', numbered(1025, String), 'too-large'],
  ['an empty string', { string: 0 }],
  ['a long string', { string: 104 }, 'too-large'],
  ['an unknown shape', { length: 4 }, 'unknown-option'],
])('%s is no type', (_, type, code) => refusalAbout('odd', () => generate({ fine: 1, odd: type }), code));

test.each([[''], ['\ud800'], ['\ufeffa'], ['a\0'], ['é'.repeat(33), 'too-large']])(
  '%j is no name',
  (name, code) => refusalAbout(name, () => generate({ [name]: 1 }), code),
);
