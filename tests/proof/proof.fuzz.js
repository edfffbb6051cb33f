// Bristol Fashion files, and proofs of both kinds.
import assert from 'node:assert/strict';
import { Circuit, CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { textMutator } from '../fuzz/mutations.js';
import { verifier } from '../fuzz/oracles.js';

const EVERY_GATE = `6 11\n2 2 2\n2 1 2\n
2 1 0 2 4 XOR\n4 2 0 1 2 3 5 6 MAND\n1 1 1 7 EQ\n1 1 5 8 INV\n2 1 4 7 9 AND\n1 1 6 10 EQW\n`;

function adder() {
  const builder = new CircuitBuilder();
  builder.output(builder.add(builder.input(5), builder.input(5)));
  return builder;
}

/** Whatever parses can be run, and if it is small, proved. */
async function checkCircuit(text) {
  const circuit = await Circuit.fromBristol(text);
  const secrets = circuit.inputWidths.map(() => 1n);
  const outputs = circuit.evaluate(secrets);
  const lengths = outputs.map(({ length }) => length);
  assert.deepEqual(
    lengths,
    circuit.outputWidths.map((width) => Math.ceil(width / 8)),
  );
  if ([...circuit.inputWidths, ...circuit.outputWidths].some((width) => width > 64)) return;
  const statement = circuit.statement({ inputs: secrets.map(() => 'secret'), outputs });
  assert(statement.verify({ proof: statement.prove({ secrets, backend: 'zkbpp' }) }));
}

const circuitProof = (name, options, cases) => ({
  name: `circuit proof, ${name}`,
  kind: 'CircuitProof',
  cases,
  async prepare() {
    const statement = (await adder().build()).statement({ inputs: ['secret', 4n], outputs: [13n] });
    return verifier([statement.prove({ secrets: [9n], ...options })], (proof) => statement.verify({ proof }));
  },
});

const preimageProof = (hash, cases) => ({
  name: `preimage proof, ${hash}`,
  kind: 'PreimageProof',
  cases,
  async prepare() {
    const preimage = crypto.getRandomValues(new Uint8Array(64));
    const statement = await PreimageStatement.fromPreimage({ hash, preimage });
    return verifier([statement.prove({ preimage })], (proof) => statement.verify({ proof }));
  },
});

export const targets = [
  {
    name: 'Bristol Fashion',
    cases: 40,
    prepare: () => ({
      samples: [EVERY_GATE, adder().toBristol()],
      mutate: textMutator([' XOR', ' MAND', ' NOT', ' EQ', ' 0', ' 1', '0', '\n1 1 0 7 EQW']),
      check: checkCircuit,
    }),
  },
  circuitProof('vole fast', {}, 10),
  circuitProof('vole short', { profile: 'short' }, 0),
  circuitProof('zkbpp', { backend: 'zkbpp' }, 10),
  circuitProof('unruh', { backend: 'unruh' }, 10),
  preimageProof('rainhash', 3),
  preimageProof('shake256', 0),
];
