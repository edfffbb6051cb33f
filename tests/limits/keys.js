// Inputs for a class of key.
import { KiB, MiB, overlong, text } from './sizes.js';

export const keyInputs = (name, Class, generate) => [
  overlong(`${name}, bytes`, async () => [(await generate()).toBytes(), (bytes) => Class.fromBytes(bytes)]),
  {
    name: `${name}, text`,
    usual: 2 * KiB,
    limit: MiB,
    async prepare(size) {
      const spaced = text(size, '\u200b\n', (await generate()).toText());
      return () => Class.fromText(spaced);
    },
  },
  ...(Class.fromRaw
    ? [
        overlong(`${name}, raw`, async () => {
          const key = await generate();
          return [key.toRaw(), (bytes) => Class.fromRaw({ scheme: key.scheme, bytes })];
        }),
      ]
    : []),
];

export const keyPairInputs = (name, Secret, Public) => [
  ...keyInputs(`${name} secret key`, Secret, () => Secret.generate()),
  ...keyInputs(`${name} public key`, Public, async () => (await Secret.generate()).publicKey),
];
