// The classes of examples/python, on fresh tokens and showings. One process runs every case.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IssuerKey } from 'pqveil/blind';
import { IssuerKey as CardKey } from 'pqveil/credential';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { ATTRIBUTES, NAME, obtain, POLICY, RATE_LIMIT, SCHEMA } from '../credential/support/card.js';
import { base64Url, mayo, mint, typeBytes, uov } from '../privacy-pass/support/deployment.js';
import { exec, temporaryFolders } from '../support/exec.js';
import { IN_EXAMPLE, python } from './support/python.js';

const folder = temporaryFolders()();
const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);
const hex = (bytes) => Buffer.from(bytes).toString('hex');

const rain = await IssuerKey.generate({ scheme: 'rain-mayo1-fast' });
const header = (token) => `PrivateToken token="${base64Url(token)}"`;
const receipt = (token) => `private, pqveil-spent=${hex(token.subarray(2, 10))}`;
const redeeming = (headers, options) => ({
  run: 'tokens',
  keys: [mayo, uov, rain].map(({ publicKey }) => publicKey.toText()),
  issuer_name: 'issuer.example',
  origin_names: ['site.example'],
  headers,
  ...options,
});
const tokens = [mayo, uov, rain].map((key) => mint(key));
const [token] = tokens;
const database = join(folder, 'spent.db');
const refusal = (given, code) => [redeeming([given]), [code]];

const TOKEN_CASES = {
  // The cases after this one run on the instance that replaced the trapped one.
  'a trap': [{ run: 'trap', key: rain.publicKey.toText() }, 'internal'],
  'a token of each key': [redeeming(tokens.map(header), { database }), tokens.map(receipt)],
  'a token that another verifier took': [redeeming([header(token)], { database }), ['already-spent']],
  'a token again, in another spelling': [
    redeeming([header(token), `privatetoken TOKEN=${Buffer.from(token).toString('base64url')}`]),
    [receipt(token), 'already-spent'],
  ],
  'a forgery, and then the token with its nonce': [
    redeeming([header(flipped(token, 5000)), header(token)]),
    ['invalid-token', receipt(token)],
  ],
  'a token in front of a body': [
    redeeming([`PrivateToken length="${token.length}", type="text/plain"`], {
      body: hex(token) + hex('own'),
    }),
    [`${receipt(token)}own`],
  ],
  'a body without its token': refusal(`PrivateToken length="${token.length}"`, 'invalid-token'),
  'another nonce': refusal(header(flipped(token, 2)), 'invalid-token'),
  'a byte more': refusal(header([...token, 0]), 'invalid-token'),
  'half an input': refusal(header(token.subarray(0, 49)), 'invalid-token'),
  'broken base64': refusal('PrivateToken token="AAAAA"', 'invalid-token'),
  "another site's token": refusal(header(mint(mayo, { originNames: ['other.example'] })), 'invalid-token'),
  "another key's type": refusal(header(mint(mayo, {}, { type: typeBytes(uov) })), 'wrong-key'),
  'a retired key': [redeeming([header(token)], { keys: [uov.publicKey.toText()] }), ['wrong-key']],
  'no header': refusal(null, 'token-required'),
  'another scheme': refusal('Bearer alice', 'token-required'),
  'a secret key': [redeeming([], { keys: [mayo.toText()] }), 'wrong-kind'],
  'a URL for a name': [redeeming([], { issuer_name: 'https://issuer.example' }), 'invalid-argument'],
  'a name for a list': [redeeming([], { origin_names: 'site' }), 'invalid-argument'],
};

const issuer = await CardKey.generate({ name: NAME, schema: SCHEMA });
const credential = await obtain(issuer, ATTRIBUTES);
function show(policy, options) {
  const shown = credential.show({ policy, context: 'café', ...options });
  const key = issuer.publicKey.toText();
  return { run: 'showing', key, policy, context: 'café', ...shown, token: hex(shown.token) };
}
const plain = show({});
const rated = show(POLICY, { counter: 7 });
const open = show({
  disclose: Object.keys(SCHEMA).reverse(),
  // As bytes, 512 comes first and 299 before 300. Each bound's flag has its place too.
  where: { points: { oneOf: [300, 512, 299, 300], atMost: 300, atLeast: 2 } },
  pseudonym: { scope: 'forum.example/é' },
});
const claiming = (values) => [{ ...open, disclosed: { ...open.disclosed, ...values } }, false];
const faulty = (policy, code) => [{ ...plain, policy }, code];

const SHOWING_CASES = {
  'an empty policy': [plain, true],
  'every kind of condition, and a rate tag': [rated, true],
  'every type disclosed, and a pseudonym': [open, true],
  'an altered showing': [{ ...rated, token: hex(flipped(Buffer.from(rated.token, 'hex'), 5000)) }, false],
  'a huge showing': [{ ...plain, token: '00'.repeat(2 ** 21 + 1) }, false],
  'another context': [{ ...rated, context: 'cafe' }, false],
  'another limit': [{ ...rated, policy: { ...POLICY, rateLimit: { ...RATE_LIMIT, limit: 999 } } }, false],
  'another tag': [{ ...rated, tag: open.tag }, false],
  'a tag in upper case': [{ ...rated, tag: rated.tag.toUpperCase() }, false],
  'another value': claiming({ country: 'DE' }),
  'a value that was not asked for': [{ ...rated, disclosed: { tier: 3, student: false } }, false],
  'a missing value': [{ ...rated, disclosed: {} }, false],
  'a list of values': [{ ...rated, disclosed: ['tier'] }, false],
  'a date in another spelling': claiming({ born: '20000229' }),
  'a number in another spelling': claiming({ account: `0${ATTRIBUTES.account}` }),
  'a number for a boolean': claiming({ student: 1 }),
  'a padded string': claiming({ city: `${ATTRIBUTES.city}\0` }),
  'a lone surrogate': claiming({ city: '\ud800' }),
  'a number past its width': claiming({ tier: 3 + 256 }),
  'a misspelt option': faulty({ were: POLICY.where }, 'unknown-option'),
  'a misspelt attribute': faulty({ where: { bron: POLICY.where.born } }, 'unknown-attribute'),
  'a misspelt test': faulty({ where: { born: { at_most: '2008-12-30' } } }, 'unknown-option'),
  'an empty condition': faulty({ where: { born: {} } }, 'invalid-argument'),
  'a bound of nothing': faulty({ where: { born: { atMost: null } } }, 'invalid-argument'),
  'a string for a set': faulty({ where: { city: { oneOf: 'Paris' } } }, 'invalid-argument'),
  'an empty set': faulty({ where: { city: { oneOf: [] } } }, 'invalid-argument'),
  'two tags': faulty({ pseudonym: { scope: 'a' }, rateLimit: RATE_LIMIT }, 'invalid-argument'),
};

const cases = Object.entries({ ...TOKEN_CASES, ...SHOWING_CASES });
const inputs = Object.fromEntries(cases.map(([name, [input]]) => [name, input]));
const file = join(folder, 'cases.json');
writeFileSync(
  file,
  JSON.stringify(inputs, (_, value) => (typeof value === 'bigint' ? String(value) : value)),
);
const program = join(root, 'tests/other-languages/support/cases.py');
const outcomes = JSON.parse(await exec(python, [program, join(root, 'wasm'), file], IN_EXAMPLE));

test.each(cases)('%s', (name, [, expected]) => expect(outcomes[name]).toEqual(expected));

test.each(['check', 'format --check'])('ruff %s passes', async (command) => {
  const args = ['-m', 'ruff', ...command.split(' '), '--config', 'pyproject.toml', '.', program];
  expect(await exec(python, args, IN_EXAMPLE).catch(({ stdout }) => stdout)).toMatch(
    /^(All checks passed!|\d+ files already formatted)\n$/,
  );
});
