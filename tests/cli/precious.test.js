// The command keeps its own list of what --force spares, so this holds it to the secret kinds in Rust.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { preciousKind } from '../../dist/cli/core.js';
import { storedBytes } from '../support/fixtures.js';

const source = readFileSync(
  new URL('../../rust-core/schemes/src/blocks/format/kind.rs', import.meta.url),
  'utf8',
);
const [, secretNames] = /fn is_secret_key\([^{]*\{([^}]*)\}/.exec(source);
const secrets = Array.from(secretNames.matchAll(/Self::(\w+)/g), ([, name]) => name);
const stored = storedBytes();

test('the secret kinds are found', () => {
  expect(secrets.length).toBeGreaterThanOrEqual(6);
});

describe.each(secrets)('%s', (name) => {
  const [, kind, label] = new RegExp(`^ +${name} = (\\d+), "([^"]+)"`, 'm').exec(source);

  test('is recognised as bytes, in any version', () => {
    // Preimages and standard signatures have no header, and may hold any second byte.
    const encodings = stored.filter((bytes) => bytes[0] > 0 && bytes[0] < 8 && bytes[1] === Number(kind));
    expect(encodings).not.toEqual([]);
    for (const bytes of encodings)
      for (const version of [bytes[0], 3, 255])
        expect(preciousKind(Uint8Array.of(version, ...bytes.subarray(1)))).toMatch(/binary secret|share of/);
  });

  test('is recognised as text', () => {
    expect(preciousKind(`pqveil:${label}:scheme:AAAA:AAAA`)).toBe('a secret key');
  });
});

test.each([
  ['a short line that ends in CRLF', Buffer.from('a\r\n')],
  ['an empty line in UTF-16', Buffer.from('\0\r\0\n')],
])("%s is not taken for a key, though its second byte is a key's kind", (_, bytes) => {
  expect(preciousKind(bytes)).toBeUndefined();
});
