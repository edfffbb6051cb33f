// Adds the fixture of each OPRF mode that has none. A fixture that exists is never written again.
import { OprfKey } from 'pqveil/oprf';
import { addFixture } from '../support/fixtures.js';
import { MODES } from './support/oprf.js';

for (const mode of [...MODES, 'gold']) {
  const key = await OprfKey.generate({ mode });
  const [input, context, account] = ['a stored input', 'a stored context', 'a stored account'];
  const derived = key.derive(account);
  const isGold = mode === 'gold';
  addFixture(`oprf-${mode}`, {
    text: {
      input,
      context,
      account,
      key: key.toText(),
      keyId: key.keyId,
      derivedKey: derived.toText(),
      ...(isGold && { publicKey: key.publicKey.toText(), derivedPublicKey: derived.publicKey.toText() }),
    },
    bytes: {
      key: key.toBytes(),
      ...(isGold && { publicKey: key.publicKey.toBytes() }),
      output: key.evaluate(input, { context }),
      emptyOutput: key.evaluate(''),
      derivedOutput: derived.evaluate(input, { context }),
    },
  });
}
