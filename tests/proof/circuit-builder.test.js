import { createHash, randomBytes } from 'node:crypto';
import { CircuitBuilder, sha256Circuit } from 'pqveil/proof';
import { expect, test } from 'vitest';
import { flipped, hex, refusal } from '../support/checks.js';
import { evaluatePlainly, seeded, toNumber } from './support/circuits.js';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

test.each([1, 3, 13])('operations on words of %i bits agree with bigints', async (width) => {
  const { bits } = seeded(width);
  const size = BigInt(width);
  const turn = 5n % size;
  const operations = [
    [(it, x, y) => it.xor(x, y, x, x), (x, y) => x ^ y],
    [(it, x, y) => it.and(x, y, y), (x, y) => x & y],
    [(it, x, y) => it.or(x, y), (x, y) => x | y],
    [(it, x) => it.not(x), (x) => ~x],
    [(it, x, y) => it.add(x, y, x), (x, y) => 2n * x + y],
    [(it, x, y) => it.lessThan(x, y), (x, y) => BigInt(x < y)],
    [(it, x) => it.rotateRight(x, 5), (x) => (x >> turn) | (x << (size - turn))],
    [(it, x) => it.rotateLeft(x, 5), (x) => (x << turn) | (x >> (size - turn))],
    [(it, x) => it.shiftRight(x, 2), (x) => x >> 2n],
    [(it, x) => it.shiftLeft(x, 2), (x) => x << 2n],
  ];
  const builder = new CircuitBuilder();
  const fixed = bits(width);
  const [x, constant] = [builder.input(width), builder.constant(fixed, width)];
  const emit = (a, b) => operations.map(([build]) => builder.output(build(builder, a, b)));
  emit(x, constant);
  emit(constant, x);
  emit(x, x);
  // An input may follow gates.
  emit(x, builder.input(width));
  const circuit = await builder.build();

  const values = [0n, 2n ** size - 1n, fixed, bits(width), bits(width)];
  const plain = (a, b) => operations.map(([, compute]) => BigInt.asUintN(width, compute(a, b)));
  for (const [a, b] of values.flatMap((a) => values.map((b) => [a, b]))) {
    const expected = [...plain(a, fixed), ...plain(fixed, a), ...plain(a, a), ...plain(a, b)];
    expect(circuit.evaluate([a, b]).map(toNumber)).toEqual(expected);
    expect(evaluatePlainly(builder.toBristol(), [a, b])).toEqual(expected);
  }
});

test('constants fold, and an adder has one AND for each carry', async () => {
  const builder = new CircuitBuilder();
  const x = builder.input(8);
  const sum = builder.add(builder.constant(200n, 8), builder.constant(Uint8Array.of(55), 8));
  builder.output(builder.xor(builder.and(x, sum), builder.xor(x, x)));
  expect(await builder.build()).toMatchObject({ gates: 0, andGates: 0 });
  builder.output(builder.add(x, builder.input(8)));
  expect(await builder.build()).toMatchObject({ inputWidths: [8, 8], outputWidths: [8, 8], andGates: 7 });
});

test('the builder refuses what is not its own word', async () => {
  const builder = new CircuitBuilder();
  const [x, foreign] = [builder.input(4), new CircuitBuilder().input(4)];
  for (const [action, pattern] of [
    [() => builder.xor(x, foreign), /another builder/],
    [() => builder.output([...x, foreign[0]]), /another builder/],
    [() => builder.add(x, x.slice(1)), /4 and 3 bits/],
    [() => builder.not(x[0]), /array of bits/],
    [() => builder.and(x, 3n), /array of bits/],
    [() => builder.not([2]), /a wire, 0 or 1/],
    [() => builder.not(new Array(4)), /a wire, 0 or 1/],
    [() => builder.output([]), /at least one bit/],
    [() => builder.input(0), /width/],
    [() => builder.constant(16n, 4), /2\^4/],
    [() => builder.shiftLeft(x, -1), /places/],
    [() => builder.build(), /no output/],
  ]) {
    await refusal(action, 'invalid-argument', pattern);
  }
  await refusal(() => builder.input(2 ** 21), 'too-large', /wires/);
  await refusal(() => builder.constant(0n, 2 ** 40), 'too-large', /wires/);
});

test.each([1, 56, 64, 120])("SHA-256 of %i bytes is node:crypto's", async (messageLength) => {
  const circuit = await sha256Circuit({ messageLength });
  for (const message of [randomBytes(messageLength), Buffer.alloc(messageLength, 0xff)]) {
    expect(circuit.evaluate([message]).map(hex)).toEqual([hex(sha256(message))]);
  }
});

test("both backends prove a preimage of node:crypto's digest, in the fullest single block", async () => {
  const circuit = await sha256Circuit({ messageLength: 55 });
  expect(circuit.andGates).toBeLessThan(22_500);
  const secret = new Uint8Array(randomBytes(55));
  const digest = new Uint8Array(sha256(secret));
  const about = (output) => circuit.statement({ inputs: ['secret'], outputs: [output] });
  for (const backend of ['vole', 'zkbpp', 'unruh']) {
    const proof = about(digest).prove({ secrets: [secret], backend });
    expect([digest, flipped(digest, 0)].map((each) => about(each).verify({ proof }))).toEqual([true, false]);
    if (backend === 'vole') expect(proof.length).toBeLessThanOrEqual(55_000);
    await refusal(() => about(digest).prove({ secrets: [flipped(secret, 9)], backend }), 'unsatisfied');
  }
});

test('a message length past the limits throws', async () => {
  await refusal(() => sha256Circuit({ messageLength: 1016 }), 'too-large', /1015/);
  for (const messageLength of [0, 1.5, '32', undefined]) {
    await refusal(() => sha256Circuit({ messageLength }), 'invalid-argument', /messageLength/);
  }
  await refusal(() => sha256Circuit(32), 'invalid-argument', /messageLength/);
});
