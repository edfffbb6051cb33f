// Adds the fixture of circuits and their proofs, if there is none.
import { Circuit, sha256Circuit } from 'pqveil/proof';
import { addFixture } from '../support/fixtures.js';

const bristol = `8 14
2 3 2
2 1 2

2 1 0 3 5 AND
4 2 0 1 2 5 6 7 MAND
1 1 1 8 EQ
1 1 7 9 INV
2 1 6 4 10 XOR
1 1 6 11 EQW
2 1 8 9 12 XOR
2 1 10 2 13 AND
`;
const context = 'a stored context';
const [secret, known] = [Uint8Array.of(5), Uint8Array.of(1)];

const circuit = await Circuit.fromBristol(bristol);
const outputs = circuit.evaluate([secret, known]);
const statement = circuit.statement({ inputs: ['secret', known], outputs });
const prove = (options) => statement.prove({ secrets: [secret], context, ...options });

addFixture('proof-circuit', {
  text: { bristol, id: circuit.id, context, sha256Id: (await sha256Circuit({ messageLength: 56 })).id },
  bytes: {
    known,
    firstOutput: outputs[0],
    secondOutput: outputs[1],
    fast: prove({ profile: 'fast' }),
    short: prove({ profile: 'short' }),
    zkbpp: prove({ backend: 'zkbpp' }),
  },
});
addFixture('proof-circuit-unruh', {
  text: { bristol, context },
  bytes: { known, firstOutput: outputs[0], secondOutput: outputs[1], unruh: prove({ backend: 'unruh' }) },
});
