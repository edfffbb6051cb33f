import { Circuit, CircuitStatement } from 'pqveil/proof';
import { beforeAll, describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';

const LINES = ['3 14', '2 9 2', '1 2', '', '2 1 0 9 11 AND', '2 1 11 8 12 XOR', '1 1 10 13 INV'];
const TEXT = `${LINES.join('\n')}\n`;
const withLine = (number, line) => LINES.with(number - 1, line).join('\n');

let circuit;
beforeAll(async () => {
  circuit = await Circuit.fromBristol(TEXT);
});

describe('a file', () => {
  test.each([
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['CR', TEXT.replaceAll('\n', '\r')],
    ['a byte-order mark', `\uFEFF${TEXT}`],
    ['tabs', TEXT.replaceAll(' ', '\t')],
    ['blank lines', `\n${TEXT.replaceAll('\n', '\n \n')}`],
    ['no blank line and no last line break', LINES.filter(Boolean).join('\n')],
    ['spaces around lines', TEXT.replaceAll('\n', '  \n ')],
    [
      'other numbers for its inner wires',
      TEXT.replace('3 14', '3 15').replace('13', '14').replace('12', '13'),
    ],
    ['NOT for INV', TEXT.replace('INV', 'NOT')],
  ])('with %s gives the same circuit', async (_, text) => {
    expect(await Circuit.fromBristol(text)).toEqual(circuit);
    expect((await Circuit.fromBristol(Buffer.from(text))).id).toBe(circuit.id);
  });

  test.each([
    ['an unknown gate', withLine(6, '2 1 11 8 12 NAND'), 6],
    ['a wire used before it is set', withLine(5, '2 1 0 12 11 AND'), 5],
    ['a gate that reads its own wire', withLine(5, '2 1 0 11 11 AND'), 5],
    ['a wire set twice', withLine(7, '1 1 10 12 INV'), 7],
    ['an input that is set', withLine(5, '2 1 0 9 3 AND'), 5],
    ['a wire past the count', withLine(7, '1 1 10 14 INV'), 7],
    ['a wire past 32 bits', withLine(7, `1 1 ${2 ** 32 + 10} 13 INV`), 7],
    ['a negative wire', withLine(7, '1 1 -1 13 INV'), 7],
    ['a gate with too few wires', withLine(6, '2 1 11 12 XOR'), 6],
    ['a gate with the wrong counts', withLine(6, '1 1 11 12 XOR'), 6],
    ['an uneven MAND', withLine(5, '3 1 0 1 9 11 MAND'), 5],
    ['a constant that is no bit', withLine(7, '1 1 2 13 EQ'), 7],
    ['fewer gates than its header says', withLine(1, '4 14'), 1],
    ['more gates than its header says', withLine(1, '2 14'), 7],
    ['more wires in its header than are set', withLine(1, '3 15'), 1],
    ['fewer output widths than it counts', withLine(3, '2 2'), 3],
    ['inputs wider than the wires', withLine(2, '2 90 2'), 2],
    ['outputs wider than the wires', withLine(3, '1 20'), 3],
  ])('with %s names the line', async (_, text, line) => {
    for (const each of [text, text.replaceAll('\n', '\r\n')]) {
      await refusal(() => Circuit.fromBristol(each), 'malformed', new RegExp(`line ${line}\\b`, 'i'));
    }
  });

  test.each([
    ['the older format', ['3 14', '9 2 2', '', ...LINES.slice(4)].join('\n'), /older Bristol/],
    ['the older format with small inputs', '1 4\n2 1 1\n\n2 1 0 2 3 AND\n', /older Bristol/],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le'), /UTF-16/],
  ])('in %s is named as such', async (_, text, pattern) => {
    await refusal(() => Circuit.fromBristol(text), 'malformed', pattern);
  });

  test.each([
    ['', 'truncated', /header/],
    ['3 14\n2 9 2\n', 'truncated', /header/],
    ['circuit.txt', 'malformed', /circuit\.txt/],
    ['<!doctype html>\n<html>', 'malformed', /doctype/],
  ])('that holds %j is refused', async (text, code, pattern) => {
    await refusal(() => Circuit.fromBristol(text), code, pattern);
  });

  test('past the limits is refused before memory grows', async () => {
    const size = () => memories.map(({ buffer }) => buffer.byteLength);
    const before = size();
    expect(before).toHaveLength(1);
    for (const header of [`${2 ** 21 + 1} 14`, `3 ${2 ** 21 + 1}`, `${2 ** 32 + 3} 14`]) {
      await refusal(() => Circuit.fromBristol(withLine(1, header)), 'too-large', /2,?097,?152/);
    }
    for (const text of [new Uint8Array((96 << 20) + 1), ' '.repeat((96 << 20) + 1)]) {
      await refusal(() => Circuit.fromBristol(text), 'too-large');
    }
    expect(size()).toEqual(before);
  });

  test('has at most 2¹⁸ input bits, and as many output bits', async () => {
    const most = 2 ** 18;
    const file = (inputs, outputs) => `1 ${most + 1}\n${inputs}\n${outputs}\n1 1 0 ${most} INV\n`;
    const widest = await Circuit.fromBristol(file(`1 ${most}`, `1 ${most}`));
    expect([widest.inputWidths, widest.outputWidths]).toEqual([[most], [most]]);
    await refusal(() => Circuit.fromBristol(file(`2 ${most} 1`, '1 1')), 'too-large', /262144 input bits/);
    await refusal(
      () => Circuit.fromBristol(file(`1 ${most}`, `2 1 ${most}`)),
      'too-large',
      /262144 output bits/,
    );
  });

  test('is copied at once', async () => {
    const bytes = Buffer.from(TEXT);
    const loading = Circuit.fromBristol(bytes);
    bytes.fill(0);
    expect((await loading).id).toBe(circuit.id);
  });
});

test('values are big-endian, and wire 0 is the lowest bit', () => {
  expect(circuit).toMatchObject({ inputWidths: [9, 2], outputWidths: [2], gates: 3, andGates: 1 });
  expect(circuit.evaluate([Uint8Array.of(1, 0), 2n])).toEqual([Uint8Array.of(1)]);
  expect(circuit.evaluate([Uint8Array.of(0, 1), 1n])).toEqual([Uint8Array.of(3)]);
  expect(circuit.evaluate([Uint8Array.of(0, 2), 1n])).toEqual([Uint8Array.of(2)]);
});

test('a value that does not fit is named, and never quoted', async () => {
  const statement = circuit.statement({ inputs: ['secret', 1n], outputs: [3n] });
  const wrong = [777n, -777n, 777, '777', Uint8Array.of(2, 0), Uint8Array.of(1), new Uint8Array(3), null];
  for (const value of wrong) {
    for (const [action, pattern] of [
      [() => circuit.evaluate([value, 1n]), /^inputs\[0\]/],
      [() => circuit.statement({ inputs: [value, 'secret'], outputs: [3n] }), /^inputs\[0\]/],
      [() => statement.prove({ secrets: [value] }), /^secrets\[0\]/],
    ]) {
      expect(await refusal(action, 'invalid-argument', pattern)).not.toContain('777');
    }
  }
  await refusal(() => circuit.statement({ inputs: [1n, 1n], outputs: [4n] }), 'invalid-argument', /^outputs/);
});

test('wrong counts, names and options throw', async () => {
  const statement = circuit.statement({ inputs: ['secret', 1n], outputs: [3n] });
  const [secrets, proof] = [[1n], new Uint8Array()];
  for (const [action, code, pattern] of [
    [() => circuit.evaluate([1n]), 'invalid-argument', /length of 2, not 1/],
    [() => circuit.evaluate(new Uint8Array(2)), 'invalid-argument', /an array/],
    [() => circuit.statement({ inputs: [1n, 1n] }), 'invalid-argument', /outputs/],
    [() => circuit.statement({ inputs: ['public', 1n], outputs: [3n] }), 'invalid-argument', /'secret'/],
    [() => statement.prove({ secrets: [1n, 1n] }), 'invalid-argument', /length of 1, not 2/],
    [() => statement.prove({ secret: 1n }), 'unknown-option', /secrets/],
    [() => statement.prove({ secrets, backend: 'snark' }), 'unknown-scheme', /vole.*zkbpp/],
    [() => statement.verify({ proof, backend: 'snark' }), 'unknown-scheme', /vole.*zkbpp/],
    [() => statement.prove({ secrets, profile: 'tiny' }), 'unknown-scheme', /fast.*short/],
    [() => statement.prove({ secrets, backend: 'zkbpp', profile: 'fast' }), 'invalid-argument', /profile/],
    [() => statement.verify({ proof: 'text' }), 'invalid-argument', /proof/],
    [() => Circuit.fromBristol(new ArrayBuffer(1)), 'invalid-argument', /Wrap it/],
    [() => new Circuit(), 'invalid-argument', /fromBristol/],
    [() => new CircuitStatement(), 'invalid-argument', /statement\(\)/],
  ]) {
    await refusal(action, code, pattern);
  }
});
