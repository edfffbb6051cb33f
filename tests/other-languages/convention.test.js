// Programs in other languages call the modules with no glue, as docs/other-languages.md promises that they can. A
// failure here means that a change would break them: undo it, or add an export beside the old one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IssuerKey } from 'pqveil/blind';
import { IssuerKey as CardKey } from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { CONTEXT } from '../credential/support/stored.js';
import { readFixture } from '../support/fixtures.js';

const read = (path, encoding) => readFileSync(join(root, path), encoding);
const PAGE = read('docs/other-languages.md', 'utf8');

const KEY_EXPORTS = ['key_from_text(is_secret, text)', 'read_public_key(key)'];
const BLIND_EXPORTS = [...KEY_EXPORTS, 'serial(key, is_for_privacy_pass, message, metadata, token, context)'];
const EXPORTS = {
  blind: BLIND_EXPORTS,
  'blind-high': BLIND_EXPORTS,
  'blind-shake': BLIND_EXPORTS,
  'blind-rain': BLIND_EXPORTS,
  credential: [
    ...KEY_EXPORTS,
    'describe_key(key, is_balance)',
    'verify(key, policy, token, disclosed, tag, context)',
  ],
};

/** A module whose imports all throw, and whose start function has not run. `call` gives the reply's bytes. */
function instantiate(name) {
  const module = new WebAssembly.Module(read(`wasm/${name}_bg.wasm`));
  const trap = () => expect.unreachable('An import was called.');
  const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => trap }) });
  const { exports } = new WebAssembly.Instance(module, imports);
  const view = (address, length) => Buffer.from(exports.memory.buffer, address, length);
  function pass(argument) {
    if (typeof argument === 'boolean') return [+argument];
    const bytes = Buffer.from(argument);
    const address = exports.__wbindgen_malloc(bytes.length, 1);
    view(address, bytes.length).set(bytes);
    return [address, bytes.length];
  }
  function call(name, ...args) {
    const [address, length] = exports[name](...args.flatMap(pass));
    const frame = Buffer.from(view(address, length));
    exports.__wbindgen_free(address, length, 1);
    return frame;
  }
  return { module, exports, call };
}
const modules = Object.fromEntries(Object.keys(EXPORTS).map((name) => [name, instantiate(name)]));

// Frames are written out here, so that a change to both the module and its decoder cannot pass.
const head = (tag, number) => Buffer.from([tag, ...new Uint8Array(Uint32Array.of(number).buffer)]);
const sized = (tag, bytes) => Buffer.concat([head(tag, bytes.length), bytes]);
const NOTHING = head(0, 0);
const boolean = (flag) => head(1, +flag);
const number = (value) => head(2, value);
const text = (value) => sized(4, Buffer.from(value));
const id = (hex) => sized(5, Buffer.from(hex, 'hex'));
const list = (items) => Buffer.concat([head(6, items.length), ...items]);
const record = (fields) =>
  Buffer.concat([
    head(7, Object.keys(fields).length),
    ...Object.entries(fields).flatMap(([name, value]) => [text(name), value]),
  ]);

function expectKey(module, publicKey) {
  const key = publicKey.toBytes();
  expect(module.call('key_from_text', false, publicKey.toText()).equals(sized(3, key))).toBe(true);
  const name = record({ scheme: text(publicKey.scheme), keyId: id(publicKey.keyId) });
  expect(module.call('read_public_key', key)).toEqual(name);
}

describe.each(Object.entries(EXPORTS))('%s', (name, signatures) => {
  const { module, exports, call } = modules[name];

  test('imports only functions', () => {
    expect(WebAssembly.Module.imports(module).filter(({ kind }) => kind !== 'function')).toEqual([]);
  });

  test.each(signatures)('has %s, as the page says', (signature) => {
    const [exported, ...parameters] = signature.match(/\w+/g);
    const declared = read(`wasm/${name}.d.ts`, 'utf8').match(`function ${exported}\\((.*?)\\):`)[1];
    expect(declared.match(/\w+(?=:)/g)).toEqual(parameters);
    const words = parameters.reduce((sum, each) => sum + (each.startsWith('is_') ? 1 : 2), 0);
    expect(exports[exported]).toHaveLength(words);
    expect(PAGE).toContain(`\`${signature}\``);
  });

  test('has the allocator', () => {
    expect([exports.__wbindgen_malloc.length, exports.__wbindgen_free.length]).toEqual([2, 3]);
  });

  test('replies with a failure: a code, a message and nothing', () => {
    const frame = call('read_public_key', '');
    const start = Buffer.concat([head(8, 0), text('truncated')]);
    const message = frame.subarray(start.length + 5, -5).toString();
    expect(frame).toEqual(Buffer.concat([start, text(message), NOTHING]));
  });
});

test.each([
  ['blind', 'mayo1-fast', false],
  ['blind', 'mayo1-fast-privacy-pass', true],
  ['blind-high', 'mayo3-fast-privacy-pass', true],
  ['blind-shake', 'shake-mayo1-fast', false],
  ['blind-rain', 'rain-mayo1-fast', false],
])('%s gives the serial of a token of %s, and nothing for another message', async (name, fixture, isPass) => {
  const { text: stored, bytes } = readFixture(`blind-${fixture}`, 'v2');
  const { publicKey } = await IssuerKey.fromText(stored.secretKey);
  expectKey(modules[name], publicKey);
  // A program learns which module a key needs only once it has the key's bytes.
  expect(modules.blind.call('key_from_text', false, publicKey.toText())).toEqual(
    sized(3, publicKey.toBytes()),
  );
  const [key, { metadata = '', context }] = [publicKey.toBytes(), stored];
  const serial = (message) =>
    modules[name].call('serial', key, isPass, message, metadata, bytes.token, context);
  expect([serial(stored.message), serial('another')]).toEqual([id(stored.serial), NOTHING]);
});

const card = readFixture('credential-uov-fast');
const cardKey = await CardKey.fromText(card.text.secretKey);

describe('a stored showing', () => {
  const [{ text: stored, bytes }, { publicKey }] = [card, cardKey];
  const [key, { call, exports }] = [publicKey.toBytes(), modules.credential];
  // The page's worked example is this showing's policy. Each row of it starts with bytes in hexadecimal.
  const rows = PAGE.split('### An example')[1].matchAll(/^\| `([\da-f ]+)` \|/gm);
  const policy = Buffer.from(Array.from(rows, ([, hex]) => hex.replaceAll(' ', '')).join(''), 'hex');
  const verify = (tier, token = bytes.token) =>
    call('verify', key, policy, token, [tier], Buffer.from(stored.rateTag, 'hex'), CONTEXT);

  test('has a key that describes its attributes', () => {
    expectKey(modules.credential, publicKey);
    const attribute = (name, kind, bits, choices = []) =>
      record({ name: text(name), kind: number(kind), bits: number(bits), choices: list(choices.map(text)) });
    const attributes = list([
      attribute('born', 2, 22),
      attribute('student', 1, 1),
      attribute('country', 3, 2, ['DE', 'FR', 'IT']),
      attribute('points', 0, 16),
      attribute('account', 0, 64),
      attribute('city', 4, 96),
      attribute('tier', 0, 4),
    ]);
    const description = record({ name: text('id.example'), attributes, isWide: boolean(false) });
    expect(call('describe_key', key, false)).toEqual(description);
  });

  test("verifies under the page's bytes, with the true disclosed value alone", () => {
    expect([verify(3), verify(4)]).toEqual([boolean(true), boolean(false)]);
  });

  test('leaves nothing in memory, since an export frees its arguments', () => {
    verify(3, '');
    const before = exports.memory.buffer.byteLength;
    for (let copied = 0; copied < 2 * before; copied += key.length) verify(3, '');
    expect(exports.memory.buffer.byteLength).toBe(before);
  });
});
