import * as picnic from 'pqveil/picnic';
import { signatureInputs } from '../limits/signatures.js';
import { MiB, shortInput } from '../limits/sizes.js';

const message = 'a message';

export const inputs = [
  ...signatureInputs('picnic', picnic, { limit: MiB }),
  shortInput(
    'picnic randomizer',
    async () => {
      const key = await picnic.SigningKey.generate();
      return (randomizer) => key.publicKey.verify({ signature: key.sign({ message, randomizer }), message });
    },
    { limit: 2 * MiB },
  ),
];
