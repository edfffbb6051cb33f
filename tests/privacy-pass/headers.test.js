import { decodeChallenge, encodeChallenge, parseChallenges } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { hex, refusal } from '../support/checks.js';
import { base64Url, deploy, join, mint, NAMES, SITE, uov } from './support/deployment.js';

const [a, b] = [1, 2].map((tokenType) => base64Url(encodeChallenge({ tokenType, issuerName: 'abc' })));

test('a challenge has the layout of RFC 9577', () => {
  const encoded = encodeChallenge({ tokenType: 0x6b44, issuerName: 'i', originNames: ['a', 'b:1'] });
  expect(hex(encoded)).toBe('6b44' + '000169' + '00' + '0005612c623a31');
});

test.each([
  ['unquoted padding', `PrivateToken challenge=${a}, max-age=5`, [1]],
  ['no padding', `PrivateToken challenge=${a.replaceAll('=', '')}`, [1]],
  ['other letter case and space', `pRIVATEtOKEN  CHALLENGE = "${a}"`, [1]],
  ['several challenges', `PrivateToken challenge="${a}",,PrivateToken realm="x", challenge=${b}`, [1, 2]],
  ['other schemes', `Negotiate YQ==, PrivateToken challenge="${a}", Basic challenge="${b}"`, [1]],
  ['a challenge inside a quoted string', `Basic realm="\\", PrivateToken challenge=${a}, "`, []],
  ['a repeated parameter', `PrivateToken challenge="${a}", Challenge="${b}"`, []],
  ['a malformed challenge first', `PrivateToken challenge="AAAA", PrivateToken challenge="${b}"`, [2]],
  ['a malformed key', `PrivateToken challenge="${a}", token-key="*"`, []],
  ['nothing', null, []],
])('a header with %s', (_, header, types) => {
  expect(a).toMatch(/==$/);
  expect(parseChallenges(header).map(({ tokenType }) => tokenType)).toEqual(types);
});

// A quadratic parser would not finish any of these.
test.each(['"', '\\', ' ', ',', '=', 'a ', 'a="\\', 'a=b,'])(
  'a megabyte of %j holds no challenge',
  (unit) => {
    const filler = unit.repeat(1_000_000 / unit.length);
    for (const start of ['PrivateToken x', 'PrivateToken challenge="'])
      expect(parseChallenges(start + filler)).toEqual([]);
  },
);

test.each([
  (token) => `privatetoken TOKEN=${token}`,
  (token) => `PrivateToken unknown="a, b", token = "${token}"`,
  (token) => `PrivateToken token=${token.replaceAll('=', '')}`,
])('an origin takes Authorization in spelling %#', async (spell) => {
  const headers = { authorization: spell(base64Url(mint(uov))) };
  expect((await deploy([{ key: uov }]).servers.site(new Request(SITE, { headers }))).status).toBe(200);
});

test('malformed challenges and names are refused', async () => {
  const encoded = encodeChallenge({ tokenType: 1, ...NAMES });
  await refusal(() => decodeChallenge(encoded.subarray(0, -1)), 'truncated');
  await refusal(() => decodeChallenge(join(encoded, [0])), 'malformed', /trailing/);
  await refusal(() => decodeChallenge(join([0, 1, 0, 1, 97, 1, 0, 0, 0])), 'malformed', /context/);
  for (const name of ['https://a.example', 'a,b', 'user@a', ''])
    await refusal(() => encodeChallenge({ tokenType: 1, ...NAMES, originNames: [name] }), 'invalid-argument');
});
