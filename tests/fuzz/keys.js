// Targets for a class of key: as bytes, as text and, where a standard has them, as raw bytes.
import assert from 'node:assert/strict';
import { bare, sealedMutator, textFormMutator } from './checksums.js';
import { mutateBytes } from './mutations.js';
import { assertSame } from './oracles.js';

export function keyForms(
  name,
  kind,
  Class,
  generate,
  { mutate = mutateBytes, cases = 10, use = () => {} } = {},
) {
  const target = (form, rest) => ({ name: `${name}, ${form}`, cases, ...rest });
  const asBytes = async () => ({
    samples: (await generate()).map((key) => key.toBytes()),
    mutate,
    async check(bytes) {
      const key = await Class.fromBytes(bytes);
      assertSame(key.toBytes(), bytes);
      use(key);
    },
  });
  const asText = async () => ({
    samples: (await generate()).map((key) => key.toText()),
    mutate: textFormMutator(mutate),
    check: async (text) => assert.equal((await Class.fromText(text)).toText(), bare(text)),
  });
  async function asRaw() {
    const keys = await generate();
    return {
      samples: keys.map((key) => key.toRaw()),
      async check(bytes, index) {
        const key = await Class.fromRaw({ scheme: keys[index].scheme, bytes });
        assertSame(key.toRaw(), bytes);
        use(key);
      },
    };
  }
  return [
    target('bytes', { kind, prepare: asBytes }),
    target('text', { prepare: asText, cases: Math.min(cases, 4) }),
    ...(Class.fromRaw ? [target('raw', { prepare: asRaw })] : []),
  ];
}

export function keyPair(
  name,
  [secretKind, Secret],
  [publicKind, Public],
  schemes,
  { cases, use, make = (scheme) => Secret.generate({ scheme }) },
) {
  const secrets = () => Promise.all(schemes.map(make));
  const publics = async () => (await secrets()).map(({ publicKey }) => publicKey);
  return [
    ...keyForms(`${name} secret key`, secretKind, Secret, secrets, { cases, mutate: sealedMutator() }),
    ...keyForms(`${name} public key`, publicKind, Public, publics, { cases, use }),
  ];
}
