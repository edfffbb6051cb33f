import { HolderSecret, IssuerKey } from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { flipped, hex, refusal } from '../support/checks.js';
import { ATTRIBUTES, obtain, refusalAbout, SCHEMA } from './support/api.js';

const name = 'id.example';
const issuer = await IssuerKey.generate({ name, schema: SCHEMA });
const { publicKey } = issuer;
const secret = await HolderSecret.generate();
const context = 'session 1';
const pending = publicKey.request({ secret, attributes: ATTRIBUTES, context });
const terms = { attributes: ATTRIBUTES, holderId: pending.holderId, context };
const response = issuer.issue(pending.request, terms);
const credential = pending.finalize(response);
/** The same issuer's next key, in the other scheme. */
const rotated = await IssuerKey.generate({ name, schema: SCHEMA, scheme: 'uov-balanced' });

const rateLimit = { scope: 'shop.example', epoch: '2026-12-29', limit: 10 };
const where = { born: { atMost: '2008-12-29' }, points: { atLeast: 100 }, country: { oneOf: ['FR', 'DE'] } };
const policy = { disclose: ['tier', 'city'], where, rateLimit };
const showing = { ...credential.show({ policy, context, counter: 9 }), policy, context };

describe('issuance', () => {
  test('gives the attributes back, and always the same response', () => {
    expect([pending.attributes, credential.attributes]).toEqual([ATTRIBUTES, ATTRIBUTES]);
    expect(publicKey.holderId(pending.request)).toBe(pending.holderId);
    expect(issuer.issue(pending.request, terms)).toEqual(response);
  });

  // After a header of 3 bytes and a key hint of 8 come a target of 36, a holder id of 32 and the proof.
  const last = pending.request.length - 1;
  test.each([
    ['version', 0, 'unsupported-version'],
    ['kind', 1, 'wrong-kind'],
    ['scheme', 2, 'wrong-scheme'],
    ['key hint', 3, 'wrong-key'],
    ['target', 11, 'invalid-request'],
    ["target's end", 46, 'invalid-request'],
    ['holder id', 47, 'invalid-request'],
    ['proof', 79, 'invalid-request'],
    ["proof's middle", last >> 1, 'invalid-request'],
    ["proof's end", last, 'invalid-request'],
  ])('refuses a request with another %s', (_, byte, code) =>
    refusal(() => issuer.issue(flipped(pending.request, 8 * byte + +(byte < 2)), terms), code),
  );

  test("refuses another holder id, even where the issuer believes the request's", async () => {
    const request = flipped(pending.request, 8 * 47);
    await refusal(
      () => issuer.issue(request, { ...terms, holderId: publicKey.holderId(request) }),
      'invalid-request',
    );
  });

  const others = {
    born: '2000-03-01',
    student: false,
    country: 'DE',
    points: 301,
    account: 5n,
    city: 'Besanço',
    tier: 11,
  };
  test.each([
    ...Object.entries(others).map(([key, value]) => [key, { attributes: { ...ATTRIBUTES, [key]: value } }]),
    ['context', { context: 'session 2' }],
    ['holder id', { holderId: 'ab'.repeat(32) }],
  ])('refuses terms with another %s', (_, change) =>
    refusal(() => issuer.issue(pending.request, { ...terms, ...change }), 'invalid-request'),
  );

  test('refuses a response with any byte changed, and then still takes the right one', async () => {
    for (let byte = 3; byte < response.length; byte++)
      await refusal(() => pending.finalize(flipped(response, 8 * byte + (byte % 8))), 'invalid-response');
    expect(pending.finalize(response).toBytes()).toEqual(credential.toBytes());
  });
});

describe('a showing', () => {
  test('verifies, and discloses only what the policy names', () => {
    expect(showing.disclosed).toStrictEqual({ city: 'Besançon', tier: 3 });
    expect(publicKey.verify(showing)).toBe(true);
  });

  test('verifies under the same policy in other words', () => {
    const same = { country: { oneOf: ['DE', 'FR', 'DE'] }, points: { atLeast: 100n }, born: where.born };
    expect(
      publicKey.verify({ ...showing, policy: { rateLimit, where: same, disclose: ['city', 'tier'] } }),
    ).toBe(true);
  });

  const { token, tag, disclosed } = showing;
  const under = (change) => ({ policy: { ...policy, ...change } });
  test.each(
    Object.entries({
      'another header': { token: flipped(token, 16) },
      'another first bit of the proof': { token: flipped(token, 24) },
      'another middle': { token: flipped(token, 4 * token.length) },
      'another last bit': { token: flipped(token, 8 * token.length - 1) },
      'a byte less': { token: token.subarray(0, -1) },
      'a byte more': { token: Uint8Array.of(...token, 0) },
      'no bytes': { token: new Uint8Array() },
      'too many bytes': { token: new Uint8Array(3 << 20) },
      'a request for a token': { token: pending.request },
      'another context': { context: 'session 2' },
      'another tag': { tag: hex(flipped(Uint8Array.from(Buffer.from(tag, 'hex')), 255)) },
      'no tag': { tag: undefined },
      'a tag in capitals': { tag: tag.toUpperCase() },
      'a tag and a line break': { tag: `${tag}\n` },
      'a tag in an array': { tag: [tag] },
      'another number': { disclosed: { ...disclosed, tier: 2 } },
      'a number that would be cut to the right one': { disclosed: { ...disclosed, tier: 3 + 16 } },
      'a number as a string': { disclosed: { ...disclosed, tier: '3' } },
      'another string': { disclosed: { ...disclosed, city: 'Besancon' } },
      'a string and a NUL': { disclosed: { ...disclosed, city: 'Besançon\0' } },
      'a value less': { disclosed: { tier: 3 } },
      'a true value that was not asked for': { disclosed: { ...disclosed, student: true } },
      'an unknown value': { disclosed: { ...disclosed, admin: true } },
      'inherited values': { disclosed: Object.create(disclosed) },
      'null for the values': { disclosed: null },
      'no values': { disclosed: undefined },
      'a weaker bound': under({ where: { ...where, points: { atLeast: 99 } } }),
      'a stronger bound': under({ where: { ...where, points: { atLeast: 101 } } }),
      'another set': under({ where: { ...where, country: { oneOf: ['FR', 'IT'] } } }),
      'no conditions': under({ where: {} }),
      'another scope': under({ rateLimit: { ...rateLimit, scope: 'forum.example' } }),
      'another epoch': under({ rateLimit: { ...rateLimit, epoch: '2026-12-30' } }),
      'another limit': under({ rateLimit: { ...rateLimit, limit: 11 } }),
      'a pseudonym': under({ rateLimit: undefined, pseudonym: { scope: rateLimit.scope } }),
    }),
  )('is invalid with %s', (_, change) => expect(publicKey.verify({ ...showing, ...change })).toBe(false));

  test("is invalid under the issuer's other key", () =>
    expect(rotated.publicKey.verify(showing)).toBe(false));

  test('has no tag unless the policy asks, and shares no bytes with the next', () => {
    const [first, second] = [0, 1].map(() => credential.show({ policy: {}, context }));
    expect(first).toStrictEqual({ token: expect.any(Uint8Array), disclosed: {}, tag: undefined });
    const verdicts = [undefined, '', null, tag].map((each) =>
      publicKey.verify({ ...first, policy: {}, context, tag: each }),
    );
    expect(verdicts).toEqual([true, false, false, false]);
    const shared = first.token.filter((byte, index) => byte === second.token[index]).length;
    expect(shared).toBeLessThan(first.token.length / 32);
  });

  test('names the attribute that does not meet the policy, but not its value', async () => {
    const unmet = { where: { ...where, points: { atLeast: 301 } } };
    expect([credential.unmet(policy), credential.unmet(unmet)]).toEqual([undefined, 'points']);
    expect(await refusalAbout('points', () => credential.show({ policy: unmet }), 'unsatisfied')).not.toMatch(
      /300/,
    );
  });
});

describe('tags', () => {
  const pseudonym = (holder, scope) => holder.show({ policy: { pseudonym: { scope } } }).tag;

  test('a pseudonym survives renewal, a new key and a restored secret, and is of one holder and scope', async () => {
    const restored = await HolderSecret.fromText(secret.toText());
    const renewed = await obtain(rotated, { ...ATTRIBUTES, points: 1 }, restored);
    const forum = { pseudonym: { scope: 'forum.example' } };
    const shown = renewed.show({ policy: forum });
    expect(rotated.publicKey.verify({ ...shown, policy: forum })).toBe(true);
    expect(rotated.publicKey.request({ secret: restored, attributes: ATTRIBUTES }).holderId).toBe(
      pending.holderId,
    );
    expect(pseudonym(credential, 'forum.example')).toBe(shown.tag);
    const stranger = await obtain(issuer, ATTRIBUTES);
    const all = [
      shown.tag,
      pseudonym(credential, name),
      pseudonym(stranger, 'forum.example'),
      pending.holderId,
    ];
    expect(new Set(all).size).toBe(4);
  });

  test('a rate tag follows from the scope, the epoch and the counter alone', () => {
    const tagOf = (change, counter) =>
      credential.show({ policy: { rateLimit: { ...rateLimit, ...change } }, counter }).tag;
    expect(tagOf({ limit: 65_536 }, 9)).toBe(showing.tag);
    const others = [
      tagOf({}, 0),
      tagOf({ epoch: 'next' }, 9),
      tagOf({ scope: name }, 9),
      tagOf({ limit: 65_536 }, 65_535),
    ];
    expect(new Set([showing.tag, ...others]).size).toBe(5);
  });

  test.each([10, 65_536, 2 ** 32])('a counter of %i is past a limit of 10', (counter) =>
    refusal(() => credential.show({ policy, counter }), 'unsatisfied', /next epoch/),
  );
});
