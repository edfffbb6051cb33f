import { randomBytes } from 'node:crypto';
import { Circuit, CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { isInMemory } from '../support/memory.js';
import { circuitTamperings } from '../support/proof-fields.js';
import { evaluatePlainly, randomCircuit, seeded, toNumber } from './support/circuits.js';

const BACKENDS = ['vole', 'zkbpp', 'unruh'];
const LINEAR = ['XOR', 'INV', 'NOT', 'EQ', 'EQW'];
const ALL = [...LINEAR, 'AND', 'MAND'];
const context = 'context';

/** A true statement about a seeded circuit. `isSecret` has a 1 for each secret input. */
async function example(seed, { isSecret, ...shape }) {
  const random = seeded(seed);
  const text = randomCircuit(random, shape);
  const values = shape.inputWidths.map(random.bits);
  const outputs = evaluatePlainly(text, values);
  const inputs = values.map((value, i) => (isSecret[i] ? 'secret' : value));
  const secrets = values.filter((_, i) => isSecret[i]);
  const circuit = await Circuit.fromBristol(text);
  const statement = circuit.statement({ inputs, outputs });
  return { text, circuit, values, inputs, outputs, secrets, statement };
}

function randomShape(seed) {
  const { below } = seeded(`shape ${seed}`);
  const widths = () => Array.from({ length: 1 + below(3) }, () => 1 + below(20));
  const [inputWidths, outputWidths] = [widths(), widths()];
  const isSecret = inputWidths.map(() => below(2));
  return { inputWidths, outputWidths, isSecret, gates: 60 + below(300), kinds: ALL };
}

const USUAL = {
  inputWidths: [13, 13, 70],
  outputWidths: [1, 33],
  isSecret: [1, 0, 1],
  gates: 400,
  kinds: ALL,
};

test('evaluation agrees with the plain evaluator', async () => {
  for (let seed = 0; seed < 15; seed++) {
    const { circuit, values, outputs } = await example(seed, randomShape(seed));
    expect(circuit.evaluate(values).map(toNumber)).toEqual(outputs);
  }
});

describe.each(BACKENDS)('%s', (backend) => {
  test.each([
    ['every kind of gate', USUAL],
    ['no secret input', { ...USUAL, isSecret: [0, 0, 0] }],
    ['no public input', { ...USUAL, isSecret: [1, 1, 1] }],
    ['no AND gate', { ...USUAL, kinds: LINEAR }],
    ['no secret and no AND gate', { ...USUAL, isSecret: [0, 0, 0], kinds: LINEAR }],
    ['one gate', { inputWidths: [1], outputWidths: [1], isSecret: [1], gates: 1, kinds: ['AND'] }],
    ...[1, 2, 3, 4].map((seed) => [`random shape ${seed}`, randomShape(seed)]),
  ])('a proof of a circuit with %s holds for its statement alone', async (name, shape) => {
    const { text, circuit, values, inputs, outputs, secrets, statement } = await example(name, shape);
    const proof = statement.prove({ secrets, context, backend });
    expect(statement.verify({ proof, context })).toBe(true);
    expect(statement.verify({ proof, context: 'other' })).toBe(false);

    const other = await Circuit.fromBristol(
      text.replace(/XOR|AND/, (name) => (name === 'XOR' ? 'AND' : 'XOR')),
    );
    expect(other.id).not.toBe(circuit.id);
    const falseOutputs = [
      outputs.with(0, outputs[0] ^ 1n),
      outputs.with(-1, outputs.at(-1) ^ (1n << BigInt(shape.outputWidths.at(-1) - 1))),
    ].map((outputs) => circuit.statement({ inputs, outputs }));
    const otherInputs = inputs.flatMap((input, i) =>
      (input === 'secret' ? [values[i]] : ['secret', input ^ 1n]).map((changed) => inputs.with(i, changed)),
    );
    for (const wrong of [
      ...falseOutputs,
      ...otherInputs.map((inputs) => circuit.statement({ inputs, outputs })),
      other.statement({ inputs, outputs }),
    ]) {
      expect(wrong.verify({ proof, context })).toBe(false);
    }
    for (const wrong of falseOutputs) await refusal(() => wrong.prove({ secrets, backend }), 'unsatisfied');
  });

  // These statements are all true, with proofs of one length, so only the transcript tells them apart.
  test('a proof binds what cannot change the outputs', async () => {
    const about = async (idleGate, inputs) => {
      const text = `2 6\n4 1 1 1 1\n1 1\n\n2 1 ${idleGate} 4 XOR\n2 1 0 1 5 AND\n`;
      return (await Circuit.fromBristol(text)).statement({ inputs, outputs: [1n] });
    };
    const inputs = ['secret', 1n, 'secret', 0n];
    const proof = (await about('2 3', inputs)).prove({ secrets: [1n, 0n], backend });
    const statements = await Promise.all([
      about('2 3', inputs),
      about('2 0', inputs),
      about('2 3', ['secret', 1n, 'secret', 1n]),
      about('2 3', ['secret', 1n, 0n, 'secret']),
    ]);
    expect(statements.map((statement) => statement.verify({ proof }))).toEqual([true, false, false, false]);
  });

  test('a proof fails with any field changed', async () => {
    const { circuit, statement, secrets } = await example('fields', USUAL);
    const proof = statement.prove({ secrets, backend });
    const copies = circuitTamperings(proof, backend, { secretBits: 13 + 70, andGates: circuit.andGates });
    expect(copies.filter(([, proof]) => statement.verify({ proof })).map(([name]) => name)).toEqual([]);
  });

  // Two different proofs from the same seeds would give the secrets away.
  test('proofs are fresh, and under stuck randomness two contexts share no seed', async () => {
    const { statement, secrets } = await example('fresh', USUAL);
    const prove = (context) => statement.prove({ secrets, context, backend });
    const proofs = [prove(), prove(), ...(await withStuckRandomness(() => ['a', 'b'].map(prove)))];
    for (const [i, proof] of proofs.entries()) {
      const pieces = Array.from({ length: 64 }, (_, j) => proof.subarray(3 + 16 * j, 19 + 16 * j));
      const others = Buffer.concat(proofs.toSpliced(i, 1));
      expect(pieces.filter((piece) => others.includes(piece))).toEqual([]);
    }
  });

  test('no copy of a secret is left, in the module or in JavaScript', async () => {
    const builder = new CircuitBuilder();
    builder.output(builder.lessThan(builder.input(256), builder.input(256)));
    const circuit = await builder.build();
    const secret = randomBytes(32);
    const original = hex(secret);
    const about = (output) => circuit.statement({ inputs: ['secret', 'secret'], outputs: [output] });

    const set = vi.spyOn(Uint8Array.prototype, 'set');
    circuit.evaluate([secret, 0n]);
    about(0n).prove({ secrets: [secret, 0n], backend });
    await refusal(() => about(1n).prove({ secrets: [secret, 0n], backend }), 'unsatisfied');
    const copied = set.mock.calls.map(([source]) => source).filter(({ length }) => length >= 32);
    set.mockRestore();

    expect(copied.filter(({ length }) => length === 32).length).toBeGreaterThanOrEqual(6);
    expect(copied.filter((bytes) => Buffer.from(bytes).includes(secret))).toEqual([]);
    expect([secret, secret.toReversed()].map(isInMemory)).toEqual([false, false]);
    expect(hex(secret)).toBe(original);
  });
});

describe('kinds of proof', () => {
  let statement, proofs;
  beforeAll(async () => {
    const made = await example('kinds', USUAL);
    statement = made.statement;
    const choices = [{}, { profile: 'short' }, { backend: 'zkbpp' }, { backend: 'unruh' }];
    proofs = choices.map((options) => statement.prove({ secrets: made.secrets, ...options }));
  });

  test.each([
    [{}, [true, true, true, true]],
    [{ backend: 'vole' }, [true, true, false, false]],
    [{ backend: 'zkbpp' }, [false, false, true, false]],
    [{ backend: 'unruh' }, [false, false, false, true]],
    [{ profile: 'fast' }, [true, false, false, false]],
    [{ backend: 'vole', profile: 'short' }, [false, true, false, false]],
  ])('a verifier that asks for %j takes those alone', (options, verdicts) => {
    expect(proofs.map((proof) => statement.verify({ proof, ...options }))).toEqual(verdicts);
  });

  test('a preimage proof is never a circuit proof, nor the reverse, even under the other header', async () => {
    const theirs = await PreimageStatement.fromPreimage({ hash: 'rainhash', preimage: new Uint8Array(64) });
    const [ours, proof] = [proofs[0], theirs.prove({ preimage: new Uint8Array(64) })];
    for (const kind of [ours[1], proof[1]]) {
      expect(statement.verify({ proof: withByte(proof, 1, kind) })).toBe(false);
      expect(theirs.verify({ proof: withByte(ours, 1, kind) })).toBe(false);
    }
  });
});

test('a statement keeps its own copy of the values', async () => {
  const { circuit, values, inputs, secrets } = await example('copies', USUAL);
  const outputs = circuit.evaluate(values);
  const statement = circuit.statement({ inputs, outputs });
  for (const bytes of outputs) bytes.fill(0xff);
  inputs.fill(0n);
  expect(statement.verify({ proof: statement.prove({ secrets }) })).toBe(true);
});

test('a proof longer than any key or signature verifies', async () => {
  const builder = new CircuitBuilder();
  let word = builder.input(256);
  for (let round = 0; round < 300; round++) word = builder.and(word, builder.rotateLeft(word, 1));
  builder.output(word);
  const statement = (await builder.build()).statement({ inputs: ['secret'], outputs: [0n] });
  const proof = statement.prove({ secrets: [5n], backend: 'zkbpp' });
  expect(proof.length).toBeGreaterThan(2 << 20);
  expect(statement.verify({ proof })).toBe(true);
});
