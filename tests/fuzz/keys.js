// Every class of key, as bytes, as text and, where a standard has them, as raw bytes.
import assert from 'node:assert/strict';
import { IssuerKey, IssuerPublicKey } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import { KeyShare, WeakPrf } from 'pqveil/mpc';
import { OprfKey } from 'pqveil/oprf';
import * as picnic from 'pqveil/picnic';
import * as sign from 'pqveil/sign';
import { bare, sealedMutator, textFormMutator } from '../support/checksums.js';
import { mutateBytes } from './mutations.js';
import { assertSame } from './oracles.js';
import { issuerOf } from '../blind/blind.fuzz.js';

function forms(name, kind, Class, generate, { mutate = mutateBytes, cases = 10, use = () => {} } = {}) {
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

function pair(
  name,
  [secretKind, Secret],
  [publicKind, Public],
  schemes,
  { cases, use, make = (scheme) => Secret.generate({ scheme }) },
) {
  const secrets = () => Promise.all(schemes.map(make));
  const publics = async () => (await secrets()).map(({ publicKey }) => publicKey);
  return [
    ...forms(`${name} secret key`, secretKind, Secret, secrets, { cases, mutate: sealedMutator() }),
    ...forms(`${name} public key`, publicKind, Public, publics, { cases, use }),
  ];
}

const issuing = (name, schemes, cases, variant) =>
  pair(name, ['IssuerSecretKey', IssuerKey], ['IssuerPublicKey', IssuerPublicKey], schemes, {
    cases,
    make: (scheme) => issuerOf(scheme, variant),
    use: (key) => key.requestId(key.request({ message: '', tracing: true }).request),
  });

const signing = (name, { SigningKey, VerifyingKey }, schemes, cases) =>
  pair(name, ['SigningKey', SigningKey], ['VerifyingKey', VerifyingKey], schemes, {
    cases,
    use: (key) => assert(!key.verify({ message: '', signature: new Uint8Array(464) })),
  });

const oprfKeys = () =>
  Promise.all(['aes', 'am', 'am-trusted-client'].map((mode) => OprfKey.generate({ mode })));

const PRFS = [
  { protocol: 'f2f3' },
  { protocol: 'f3f2' },
  { protocol: 'circulant-oprf2', size: { n: 19, t: 5 } },
];
const shares = () =>
  Promise.all(PRFS.map(async (prf) => KeyShare.generate({ prf: await WeakPrf.from(prf) })));

export const KEYS = [
  ...issuing('issuer', ['mayo1-fast'], 10),
  ...issuing('tracing issuer', ['mayo1-fast'], 10, 'traceable'),
  ...issuing('format 1 issuer', ['mayo1-fast'], 10, 'format 1'),
  ...issuing('other format 1 issuer', ['uov-fast', 'mayo3-fast', 'rain-mayo1-fast'], 0, 'format 1'),
  ...issuing('other issuer', ['uov-fast', 'mayo3-fast', 'shake-mayo5-short', 'rain-mayo1-fast'], 0),
  ...signing('sign', sign, ['am2', 'am1']),
  ...signing('mayo', mayo, ['mayo1'], 10),
  ...signing('other mayo', mayo, ['mayo2', 'mayo3', 'mayo5'], 0),
  ...signing('picnic', picnic, ['picnic-l1-fs'], 10),
  ...signing('other picnic', picnic, ['picnic-l1-ur', 'picnic-l3-fs', 'picnic-l5-ur'], 0),
  ...signing('kkw', kkw, ['kkw1-fast', 'kkw1-short', 'kkw5-fast']),
  ...forms('oprf key', 'OprfKey', OprfKey, oprfKeys, {
    mutate: sealedMutator(),
    use: (key) => key.evaluate(''),
  }),
  ...forms('mpc key share', 'MpcKey', KeyShare, shares, {
    mutate: sealedMutator(),
    use: ({ prf }) => prf.hashInput(''),
  }),
];
