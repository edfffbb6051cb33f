import { createHash } from 'node:crypto';
import { IssuerKey } from 'pqveil/blind';
import * as mayo from 'pqveil/mayo';
import { Ring } from 'pqveil/ring';
import { describe, expect, test } from 'vitest';
import { HEADER_BYTES, MEMBER_BYTES, ringAround, ringOf, signingKeys } from '../sign/support/sign.js';
import { hex, refusal, withByte } from '../support/checks.js';

const message = 'message';
const [outsider, ...keys] = await signingKeys(6);
const [key] = keys;
const ring = await ringOf(keys);
const lines = keys.map(({ publicKey }) => publicKey.toText());
const foreign = [await mayo.SigningKey.generate(), await IssuerKey.generate()];

test('a ring is a set, whose id is the SHA-256 of its bytes', async () => {
  expect(ring).toMatchObject({ size: 5, id: createHash('sha256').update(ring.toBytes()).digest('hex') });
  const same = [
    await ringOf(keys.toReversed()),
    await Ring.from(new Set(ring.members()).values()),
    await Ring.fromBytes(ring.toBytes()),
    await Ring.fromText(ring.toText()),
  ];
  const signature = ring.sign({ key, message });
  for (const again of same) expect([again.id, again.verify({ signature, message })]).toEqual([ring.id, true]);
});

test('it lists its members in the order of their bytes, and knows them', () => {
  const bytesOf = (publicKey) => hex(publicKey.toBytes());
  expect(ring.members().map(bytesOf)).toEqual(keys.map(({ publicKey }) => bytesOf(publicKey)).sort());
  expect(ring.toText()).toBe(
    ring
      .members()
      .map((member) => `${member.toText()}\n`)
      .join(''),
  );
  expect(keys.every(({ publicKey }) => ring.has(publicKey))).toBe(true);
  expect(ring.has(outsider.publicKey)).toBe(false);
});

test('every member can sign, at one length', () => {
  const signatures = keys.map((member) => ring.sign({ key: member, message }));
  for (const signature of signatures) expect(ring.verify({ signature, message })).toBe(true);
  expect(new Set(signatures.map(({ length }) => length)).size).toBe(1);
});

test('a signature fails once a member is added, removed or replaced', async () => {
  const signature = ring.sign({ key, message });
  for (const members of [[...keys, outsider], keys.slice(0, -1), keys.with(-1, outsider)]) {
    expect((await ringOf(members)).verify({ signature, message })).toBe(false);
  }
});

// A share has 610 trits beside the selector, or 548 in am1, in words of 64 and draws of 640; keys come in blocks of 128.
test.each([
  ...[1, 30, 31, 64, 65, 94, 95, 128, 129].map((size) => ['am2', size]),
  ...[1, 28, 29, 64, 65, 92, 93, 128, 129].map((size) => ['am1', size]),
])('an %s ring of %i signs', async (scheme, size) => {
  const [signer] = await signingKeys(1, scheme);
  const sized = await ringAround(signer, size);
  expect(sized.verify({ signature: sized.sign({ key: signer, message }), message })).toBe(true);
});

test('it keeps no reference to bytes that it is given or gives', async () => {
  const pooled = Buffer.from(ring.toBytes());
  const loading = Ring.fromBytes(pooled);
  pooled.fill(0);
  const loaded = await loading;
  loaded.toBytes().fill(0);
  expect(loaded.toBytes()).toEqual(ring.toBytes());
});

describe('bad input', () => {
  test('no members, or one twice', async () => {
    await refusal(() => Ring.from([]), 'empty-ring');
    await refusal(() => ringOf([...keys, keys[1]]), 'duplicate-member', /index 5.*index 1/);
  });

  test('a signer who is not a member', async () => {
    await refusal(() => ring.sign({ key: outsider, message }), 'not-a-member');
  });

  test('a secret key for a public one, and the reverse', async () => {
    await refusal(() => Ring.from([key.publicKey, outsider]), 'wrong-kind', /index 1 is a secret key/);
    await refusal(() => ring.has(key), 'wrong-kind', /secret key/);
    await refusal(() => ring.sign({ key: key.publicKey, message }), 'wrong-kind', /public key/);
  });

  test('a key of another scheme', async () => {
    for (const secret of foreign) {
      await refusal(() => Ring.from([key.publicKey, secret.publicKey]), 'wrong-scheme', /index 1/);
      await refusal(() => ring.has(secret.publicKey), 'wrong-scheme');
      await refusal(() => ring.sign({ key: secret, message }), 'wrong-scheme');
    }
  });

  test('what is not a key or a list of keys', async () => {
    for (const members of [
      undefined,
      ring.toText(),
      key.publicKey,
      lines,
      [key.publicKey.toBytes()],
      [null],
    ]) {
      await refusal(() => Ring.from(members), 'invalid-argument');
    }
    await refusal(() => ring.sign({ message }), 'invalid-argument', /key/);
    await refusal(() => Ring.fromText(Buffer.from(ring.toText())), 'invalid-argument', /string/);
    await refusal(() => new Ring(), 'invalid-argument', /private/);
  });

  const bytes = ring.toBytes();
  const start = bytes.subarray(0, HEADER_BYTES + 4);
  const members = ring.members().map((member) => member.toBytes().subarray(HEADER_BYTES));
  test.each([
    ['cut short', bytes.subarray(0, -MEMBER_BYTES), 'truncated'],
    ['with a byte more', Uint8Array.of(...bytes, 0), 'malformed'],
    ['out of order', Buffer.concat([start, ...members.toReversed()]), 'malformed'],
    ['with a member twice', Buffer.concat([start, ...members.with(1, members[0])]), 'malformed'],
    ['with a byte that is not five trits', withByte(bytes, bytes.length - 1, 243), 'malformed'],
    ['that count no members', withByte(start, HEADER_BYTES, 0), 'empty-ring'],
    ['that count too many', withByte(bytes, HEADER_BYTES + 3, 255), 'too-large'],
    ['of a newer version', withByte(bytes, 0, 3), 'unsupported-version'],
    ['of a key', key.publicKey.toBytes(), 'wrong-kind'],
  ])('bytes %s', async (_, bad, code) => {
    await refusal(() => Ring.fromBytes(bad), code);
  });
});

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
  ['CR', '\r'],
  // Editors show a new line here, so a comment must end at it.
  ['U+2028', '\u2028'],
])('a ring file with %s', (_, newline) => {
  const read = (...entries) => Ring.fromText(entries.join(newline));

  test('may have a byte order mark, comments, blank lines and indentation', async () => {
    const [first, second, ...rest] = lines;
    const retired = `# ${outsider.publicKey.toText()}`;
    const loaded = await read('\ufeff# Équipe', '', `\t${first}  `, ' ', `${second} # Zoë`, retired, ...rest);
    expect(loaded.id).toBe(ring.id);
  });

  test('names the line of each error', async () => {
    const altered = lines[1].slice(0, 40) + (lines[1][40] === 'A' ? 'B' : 'A') + lines[1].slice(41);
    for (const [entry, code, cause] of [
      [lines[0], 'duplicate-member', 'repeats line 3'],
      [key.toText(), 'wrong-kind', 'Keep it private'],
      [foreign[0].publicKey.toText(), 'wrong-scheme', 'pqveil/mayo'],
      [foreign[1].publicKey.toText(), 'wrong-kind', 'issuer'],
      [altered, 'malformed', 'checksum'],
      [lines[1].slice(0, 40), 'truncated', 'truncated'],
      [`${lines[1]} ${lines[2]}`, 'malformed', 'other text'],
      ['ssh-ed25519 AAAA', 'malformed', 'pqveil:'],
    ]) {
      const said = await refusal(() => read('# Team', '', lines[0], entry, lines[3]), code, /^At line 4: /);
      expect(said).toContain(cause);
      expect(said).not.toContain(entry.slice(-12));
    }
    await refusal(() => read('# Nobody', ''), 'empty-ring');
  });
});

test('a ring file in UTF-16 says so', async () => {
  const misread = Buffer.from(`\ufeff${ring.toText()}`, 'utf16le').toString('utf8');
  await refusal(() => Ring.fromText(misread), 'malformed', /UTF-16/);
});
