// Circuits, statements and proofs.
import { Circuit, CircuitBuilder, PreimageStatement, sha256Circuit } from 'pqveil/proof';
import { KiB, MiB, overlongProof, shortInput, times, zeros } from '../limits/sizes.js';

/** `size` wires in all: two inputs, and then each wire from the two before it. */
function chain(size, gate) {
  const gates = Math.min(size, 2 ** 21 + 1) - 2;
  return `${gates} ${size}\n1 2\n1 1\n${times(gates, (at) => `2 1 ${at} ${at + 1} ${at + 2} ${gate}\n`).join('')}`;
}

function proveAndVerify(circuit, options) {
  const secrets = circuit.inputWidths.map(() => 1n);
  const statement = circuit.statement({
    inputs: secrets.map(() => 'secret'),
    outputs: circuit.evaluate(secrets),
  });
  return statement.verify({ proof: statement.prove({ secrets, ...options }), ...options });
}

const circuitFile = (name, sizes, write, use = () => {}) => ({
  name: `circuit ${name}`,
  ...sizes,
  prepare(size) {
    const file = write(size);
    return async () => use(await Circuit.fromBristol(file));
  },
});

const WIRES = { usual: 20_000, limit: 2 ** 21 };
const BITS = { usual: 256, limit: 2 ** 18 };
const TEXT = { usual: MiB, limit: 96 * MiB };
const bytesOf = (unit, start) => (size) =>
  Buffer.concat([Buffer.from(start), Buffer.alloc(size - start.length, unit)]);

const smallStatement = async () =>
  (await Circuit.fromBristol(chain(3, 'AND'))).statement({ inputs: ['secret'], outputs: [1n] });

const preimageOf = (preimage, digestLength) => async () => {
  const statement = await PreimageStatement.fromPreimage({ preimage, digestLength });
  return statement.verify({ proof: statement.prove({ preimage }) });
};

export const inputs = [
  ...['vole', 'zkbpp', 'unruh'].map((backend) =>
    circuitFile(
      `wires, ${backend}`,
      WIRES,
      (size) => chain(size, 'AND'),
      (circuit) => proveAndVerify(circuit, { backend }),
    ),
  ),
  circuitFile('input bits', BITS, (size) => `0 ${size}\n1 ${size}\n1 1\n`, proveAndVerify),
  circuitFile(
    'inputs and outputs of one bit',
    BITS,
    (size) => `0 ${size}\n${`${size}${' 1'.repeat(size)}\n`.repeat(2)}`,
    proveAndVerify,
  ),
  circuitFile('text, blank lines', TEXT, bytesOf('\n', chain(3, 'AND'))),
  circuitFile(
    'text, one long line',
    { ...TEXT, within: ['truncated', 'malformed'] },
    bytesOf('1 ', '1 2097152\n'),
  ),
  circuitFile('text, one long number', { ...TEXT, within: ['malformed'] }, (size) => '1'.repeat(size)),
  {
    name: 'wires in a builder',
    ...WIRES,
    prepare: (size) => () => {
      const builder = new CircuitBuilder();
      let word = builder.input(1);
      for (let wires = 2; wires < size; wires++) word = builder.not(word);
      builder.output(word);
      return builder.toBristol();
    },
  },
  ...['input', 'output'].map((side) => ({
    name: `${side} bits in a builder`,
    usual: 256,
    limit: 1 << 18,
    prepare: (size) => () => new CircuitBuilder()[side](side === 'input' ? size : Array(size).fill(0)),
  })),
  {
    name: "a builder's word",
    usual: 32,
    limit: 1 << 21,
    prepare(size) {
      const word = Array(size).fill(0);
      return () => new CircuitBuilder().not(word);
    },
  },
  {
    name: 'SHA-256 message',
    usual: 32,
    limit: 1015,
    prepare: (messageLength) => () => sha256Circuit({ messageLength }),
  },
  shortInput('circuit context', async () => {
    const circuit = await Circuit.fromBristol(chain(3, 'AND'));
    return (context) => proveAndVerify(circuit, { context });
  }),
  overlongProof(
    'circuit proof',
    async () => {
      const statement = await smallStatement();
      return [statement.prove({ secrets: [3n], backend: 'zkbpp' }), (proof) => statement.verify({ proof })];
    },
    { usual: 100 * KiB, limit: 256 * MiB },
  ),
  { name: 'preimage', usual: 32, limit: 1087, prepare: (size) => preimageOf(zeros(size)) },
  {
    name: 'preimage digest',
    usual: 32,
    limit: 136,
    beyond: 'invalid-argument',
    prepare: (size) => preimageOf('', size),
  },
  {
    name: 'preimage, rainhash',
    usual: 64,
    limit: 64,
    beyond: 'invalid-argument',
    prepare: (size) => () => PreimageStatement.fromPreimage({ hash: 'rainhash', preimage: zeros(size) }),
  },
  shortInput('preimage context', async () => {
    const statement = await PreimageStatement.fromPreimage({ preimage: '' });
    return (context) => statement.verify({ proof: statement.prove({ preimage: '', context }), context });
  }),
  overlongProof('preimage proof', async () => {
    const statement = await PreimageStatement.fromPreimage({ preimage: '' });
    return [statement.prove({ preimage: '' }), (proof) => statement.verify({ proof })];
  }),
];
