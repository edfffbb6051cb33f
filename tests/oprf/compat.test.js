import { OprfKey, OprfPublicKey } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { connectedGold, goldBatch } from './support/gold.js';
import { connected, exchange, MODES } from './support/oprf.js';

// Users encrypt under these outputs, so a change to one loses their data.
test.each([...MODES, 'gold'])(
  'a stored %s key opens, and it and its accounts give the same outputs',
  async (mode) => {
    const { text, bytes } = readFixture(`oprf-${mode}`);
    const { input, context } = text;
    const key = await OprfKey.fromText(text.key);
    expect([key.mode, key.keyId, key.toBytes()]).toEqual([mode, text.keyId, bytes.key]);
    expect((await OprfKey.fromBytes(bytes.key)).toText()).toBe(text.key);
    expect(key.evaluate(input, { context })).toEqual(bytes.output);
    expect(key.evaluate('')).toEqual(bytes.emptyOutput);

    const derived = key.derive(text.account);
    expect(derived.toText()).toBe(text.derivedKey);
    expect(derived.evaluate(input, { context })).toEqual(bytes.derivedOutput);
    const outputs =
      mode === 'gold'
        ? goldBatch(await connectedGold(derived), [input], context).outputs
        : exchange(await connected(derived), [input], context);
    expect(outputs).toEqual([bytes.derivedOutput]);
  },
);

test('a pinned public key opens, and is still that of its key', async () => {
  const { text, bytes } = readFixture('oprf-gold');
  const [key, pinned] = [await OprfKey.fromText(text.key), await OprfPublicKey.fromText(text.publicKey)];
  expect([pinned.keyId, pinned.toBytes()]).toEqual([text.keyId, bytes.publicKey]);
  expect((await OprfPublicKey.fromBytes(bytes.publicKey)).toText()).toBe(text.publicKey);
  expect(key.publicKey.toText()).toBe(text.publicKey);
  expect(key.derive(text.account).publicKey.toText()).toBe(text.derivedPublicKey);
});
