import { Ring } from 'pqveil/ring';
import { KiB, MiB, members, overlong, text } from '../limits/sizes.js';

const message = 'a message';

const ringFile = (name, unit, within) => ({
  name: `ring file, ${name}`,
  usual: 10 * KiB,
  limit: 16 * MiB,
  within,
  async prepare(size) {
    const file = text(size, unit, `${(await members(1)).keys[0].toText()}\n`);
    return () => Ring.fromText(file);
  },
});

export const inputs = [
  {
    name: 'ring members, in a signature',
    usual: 100,
    limit: 65_536,
    async prepare(size) {
      const { key, keys } = await members(size);
      return async () => {
        const ring = await Ring.from(keys);
        return ring.verify({ message, signature: ring.sign({ key, message }) });
      };
    },
  },
  {
    name: 'ring members, in a file',
    usual: 100,
    limit: 65_536,
    async prepare(size) {
      const file = (await members(Math.min(size, 100_000))).keys.map((key) => key.toText()).join('\n');
      return async () => (await Ring.fromText(file)).members();
    },
  },
  ringFile('blank lines', '\r'),
  ringFile('comments', '#€\n'),
  ringFile('one long line', 'pqveil:', ['malformed']),
  overlong('ring bytes', async () => [
    (await Ring.from((await members(2)).keys)).toBytes(),
    (bytes) => Ring.fromBytes(bytes),
  ]),
];
