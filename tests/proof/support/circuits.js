// Seeded circuits, and an evaluator of Bristol Fashion that shares nothing with the package.
import { createHash } from 'node:crypto';

export const toNumber = (bytes) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function seeded(seed) {
  let counter = 0;
  const bits = (width) => {
    const hash = createHash('shake128', { outputLength: 1 + (width >> 3) });
    return BigInt.asUintN(width, toNumber(hash.update(`${seed} ${counter++}`).digest()));
  };
  return { bits, below: (limit) => Number(bits(32)) % limit };
}

/** Its gates set their wires in a shuffled order, as those of published circuits do. */
export function randomCircuit({ below }, { inputWidths, outputWidths, gates, kinds }) {
  const names = Array.from({ length: gates }, (_, i) => kinds[i < kinds.length ? i : below(kinds.length)]);
  const sizes = names.map((name) => (name === 'MAND' ? 1 + below(4) : 1));
  const set = Array.from({ length: sum(inputWidths) }, (_, wire) => wire);
  const unset = Array.from({ length: sum(sizes) }, (_, i) => set.length + i);
  const header = [
    [gates, set.length + unset.length],
    [inputWidths.length, ...inputWidths],
    [outputWidths.length, ...outputWidths],
    [],
  ];
  const body = names.map((name, i) => {
    const arity = { XOR: 2, AND: 2, MAND: 2 * sizes[i] }[name] ?? 1;
    const reads = Array.from({ length: arity }, () => (name === 'EQ' ? below(2) : set[below(set.length)]));
    const writes = Array.from({ length: sizes[i] }, () => unset.splice(below(unset.length), 1)[0]);
    set.push(...writes);
    return [reads.length, writes.length, ...reads, ...writes, name];
  });
  return [...header, ...body].map((words) => `${words.join(' ')}\n`).join('');
}

/** Takes and gives bigints. */
export function evaluatePlainly(text, inputs) {
  const lines = text.split('\n').filter(Boolean);
  const [[, wireCount], [, ...inputWidths], [, ...outputWidths], ...gates] = lines.map((line) =>
    line.split(' ').map((word) => (/\d/.test(word) ? Number(word) : word)),
  );
  const wires = inputWidths.flatMap((width, i) =>
    Array.from({ length: width }, (_, bit) => (inputs[i] >> BigInt(bit)) & 1n),
  );
  for (const [arity, size, ...rest] of gates) {
    const name = rest.pop();
    for (let i = 0; i < size; i++) {
      const [a, b] = [wires[rest[i]], wires[rest[size + i]]];
      if (name === 'EQ') wires[rest[1]] = BigInt(rest[0]);
      else if (name === 'EQW') wires[rest[1]] = a;
      else if (name === 'INV' || name === 'NOT') wires[rest[1]] = 1n - a;
      else wires[rest[arity + i]] = name === 'XOR' ? a ^ b : a & b;
    }
  }
  const last = wires.slice(wireCount - sum(outputWidths));
  return outputWidths.map((width) => last.splice(0, width).reduceRight((value, bit) => 2n * value + bit, 0n));
}
