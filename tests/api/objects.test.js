// Every exported class, in Vue's state, behind another Proxy and in JSON.
import { inspect } from 'node:util';
import { reactive, readonly, ref } from '@vue/reactivity';
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import { Correlations, KeyShare, MpcSession, WeakPrf } from 'pqveil/mpc';
import { CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { Ring } from 'pqveil/ring';
import { MessageDigest, SigningKey, VerifyingKey } from 'pqveil/sign';
import { afterAll, describe, expect, test } from 'vitest';
import { Instance } from '../../dist/shared/core.js';
import { refusal } from '../support/checks.js';
import { exportedClasses, makeSpecimens } from './support/specimens.js';

const classes = await exportedClasses();
const specimens = await makeSpecimens();
afterAll(() => specimens.close());

const PROXIED = /behind a Proxy.*Pass the object itself/;
const PRINTING = ['constructor', 'toString', 'toJSON', Symbol.toStringTag, inspect.custom];
const proxied = (Class) => new Proxy(specimens.of(Class), {});

function memberNames(object) {
  const prototype = Object.getPrototypeOf(object);
  return prototype === Object.prototype ? [] : [...Reflect.ownKeys(prototype), ...memberNames(prototype)];
}

test('the walk finds the classes, and has an object of each', () => {
  expect(classes.size).toBeGreaterThanOrEqual(34);
  expect([...classes].filter(([Class]) => !specimens.of(Class))).toEqual([]);
});

describe.each([...classes].map(([Class, name]) => [name, Class]))('%s', (_, Class) => {
  const object = specimens.of(Class);

  test("comes out of Vue's state as itself", () => {
    const state = reactive({ object, list: [object], map: new Map([[0, object]]) });
    const found = [state.object, state.list[0], state.map.get(0), readonly(state).object, ref(object).value];
    expect(found.map((each) => each === object)).not.toContain(false);
  });

  test('names the Proxy in every method and getter, and can still be logged', async () => {
    const proxy = proxied(Class);
    const names = memberNames(object).filter((name) => !PRINTING.includes(name));
    expect(names).not.toEqual([]);
    for (const name of names) await refusal(() => proxy[name](), 'invalid-argument', PROXIED);
    expect([String(proxy), inspect(proxy)]).toEqual([String(object), inspect(object)]);
  });

  test('is read back from JSON, or JSON says that it is absent', async () => {
    const json = JSON.parse(JSON.stringify(object));
    if ('dispose' in object) expect(json).toBe(`[${Class.name} redacted]`);
    else if (Class.name === 'Poll') expect((await Class.fromText(json)).id).toBe(object.id);
    else if (Class.fromText) expect((await Class.fromText(json)).toBytes()).toEqual(object.toBytes());
    else if ([WeakPrf, PreimageStatement].includes(Class)) {
      const read = await Class.from(json);
      expect([{ ...read }, read.digest]).toEqual([{ ...object }, object.digest]);
    } else expect(json).toMatch(/^\[\w+ has no JSON form\]$/);
  });
});

test("a ring is made, signed for and verified in Vue's state", async () => {
  const state = reactive({ keys: [await SigningKey.generate(), await SigningKey.generate()] });
  state.members = state.keys.map((key) => key.publicKey);
  state.ring = await Ring.from(state.members);
  state.signed = { message: await MessageDigest.from(reactive([Uint8Array.of(1, 2)])) };
  state.signed.signature = state.ring.sign({ ...state.signed, key: state.keys[1] });
  expect(state.ring.verify(state.signed)).toBe(true);
});

test("a circuit is built from words in Vue's state", async () => {
  const state = reactive({ builder: new CircuitBuilder() });
  state.words = [state.builder.input(4), state.builder.input(4)];
  state.builder.output(state.builder.add(...state.words));
  state.circuit = await state.builder.build();
  expect(state.circuit.evaluate(reactive([5n, 6n]))).toEqual([Uint8Array.of(11)]);
});

test.each(
  Object.entries({
    'a member': () => Ring.from([proxied(VerifyingKey)]),
    'a signer': () => specimens.of(Ring).sign({ key: proxied(SigningKey), message: '' }),
    'a digest': () => specimens.of(SigningKey).sign({ message: proxied(MessageDigest) }),
    "an issuer's key": () => Credential.fromBytes(Uint8Array.of(1), { publicKey: proxied(IssuerPublicKey) }),
    'a PRF': () => KeyShare.generate({ prf: proxied(WeakPrf) }),
    correlations: () => specimens.of(MpcSession).evaluate({ correlations: proxied(Correlations) }),
  }),
)('%s behind a Proxy is refused as that', (_, action) => refusal(action, 'invalid-argument', PROXIED));

test('an asynchronous method rejects, and a detached one says so', async () => {
  await expect(proxied(CircuitBuilder).build()).rejects.toThrow(PROXIED);
  const { verify } = specimens.of(VerifyingKey);
  await refusal(() => verify({}), 'invalid-argument', /verify\(\) was called without/);
});

test('a digest in a string must be hexadecimal', async () => {
  for (const digest of ['a'.repeat(63), 'g'.repeat(64)])
    await refusal(
      () => PreimageStatement.from({ digest, preimageLength: 1 }),
      'invalid-argument',
      /hexadecimal/,
    );
});

test.each([
  ['a TypeError', false, () => null.field],
  ['a bad offset', false, () => new Uint8Array(1).set([1, 2])],
  ['a failed allocation', true, () => new ArrayBuffer(2 ** 52)],
])('%s in a call of a module mentions memory: %s', async (_, isMentioned, invoke) => {
  const message = await refusal(() => new Instance({}).call(invoke), 'internal');
  expect(/memory/.test(message)).toBe(isMentioned);
});
