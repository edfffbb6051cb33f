// The header and the text form, which every module reads with the same code. A text's checksum has no secret, so these
// tests make it again to reach the checks behind it.
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { describe, expect, test } from 'vitest';
import { refusal, withByte } from '../support/checks.js';
import { stream } from '../support/transcript.js';

const CHECKSUM_CHARACTERS = 8;
const key = await SigningKey.generate();

test('a header of version 0 is refused, and its kind is not believed', async () => {
  for (const bytes of [key.publicKey.toBytes(), key.toBytes()])
    await refusal(() => VerifyingKey.fromBytes(withByte(bytes, 0, 0)), 'malformed', /does not write/);
});

describe('a text form', () => {
  const text = key.toText();
  const [, kind, scheme, data] = text.split(':');

  function checksummed(...fields) {
    const body = `pqveil:${fields.join(':')}:`;
    const checksum = stream('pqveil/1/text', { text: Buffer.from(body) }, 'checksum')(6);
    return body + checksum.toString('base64url');
  }

  test('is what these tests write', () => {
    expect(checksummed(kind, scheme, data)).toBe(text);
  });

  test('says that it is truncated, wherever it is cut', async () => {
    for (let length = 1; length < text.length; length++)
      await refusal(() => SigningKey.fromText(text.slice(0, length)), 'truncated', /all of it was copied/);
  });

  test('has every character of its checksum compared', async () => {
    for (let at = text.length - CHECKSUM_CHARACTERS; at < text.length; at++) {
      const changed = text.slice(0, at) + (text[at] === 'A' ? 'B' : 'A') + text.slice(at + 1);
      await refusal(() => SigningKey.fromText(changed), 'malformed', /checksum/);
    }
  });

  test('must have the label of its bytes', async () => {
    for (const forged of [checksummed('verifying-key', scheme, data), checksummed(kind, 'mayo1', data)])
      await refusal(() => SigningKey.fromText(forged), 'malformed', /damaged/);
  });

  test('has one spelling of its last digit, whose spare bits are zero', async () => {
    expect(data.length % 4).not.toBe(0);
    const respelled = data.slice(0, -1) + String.fromCharCode(data.charCodeAt(data.length - 1) + 1);
    expect(Buffer.from(respelled, 'base64url')).toEqual(Buffer.from(data, 'base64url'));
    await refusal(() => SigningKey.fromText(checksummed(kind, scheme, respelled)), 'malformed', /altered/);
  });
});
