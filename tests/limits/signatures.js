// Inputs for a signature scheme. Each takes a subpath's exports.
import { keyPairInputs } from './keys.js';
import { MiB, overlongProof, shortInput } from './sizes.js';

const message = 'a message';

export const signedInput = (name, { SigningKey }, field, changes) =>
  shortInput(
    `${name} ${field}`,
    async () => {
      const key = await SigningKey.generate();
      return (bytes) => {
        const signed = { message, [field]: bytes };
        return key.publicKey.verify({ signature: key.sign(signed), ...signed });
      };
    },
    changes,
  );

/** Its keys, its signatures and its messages, which have no limit unless `ofMessage` gives one. */
export const signatureInputs = (name, family, ofMessage = { limit: undefined, largest: 64 * MiB }) => [
  ...keyPairInputs(name, family.SigningKey, family.VerifyingKey),
  signedInput(name, family, 'message', ofMessage),
  overlongProof(`${name} signature`, async () => {
    const key = await family.SigningKey.generate();
    return [key.sign({ message }), (signature) => key.publicKey.verify({ signature, message })];
  }),
];
