// Proofs of one SHA-256 block, and of generated circuits that show how the cost grows.

import { Circuit, CircuitBuilder, sha256Circuit } from 'pqveil/proof';
import { accepted, context } from '../bench/cases.js';

const WIDTH = 250;

/** Rounds of four gates for each bit, of which one is an AND. */
function generated(gates) {
  const builder = new CircuitBuilder();
  let state = builder.input(WIDTH);
  const turned = (places) => builder.rotateRight(state, places);
  for (let made = 0; made < gates; made += 4 * WIDTH) {
    state = builder.xor(state, turned(7), turned(31), builder.and(turned(1), turned(2)));
  }
  builder.output(state);
  return builder.toBristol();
}

function proofCases(circuit, options, isLong = false) {
  const secret = crypto.getRandomValues(new Uint8Array(Math.ceil(circuit.inputWidths[0] / 8)));
  secret[0] &= 1;
  const statement = circuit.statement({ inputs: ['secret'], outputs: circuit.evaluate([secret]) });
  const prove = () => statement.prove({ secrets: [secret], context, ...options });
  const proof = prove();
  const verify = () => accepted(statement.verify({ proof, context }));
  verify();
  return {
    operations: { prove: { run: prove, isLong }, verify: { run: verify, isLong } },
    sizes: { proof: proof.length },
  };
}

function sha256(options, targets) {
  const create = async () => proofCases(await sha256Circuit({ messageLength: 55 }), options);
  const name = ['SHA-256', ...Object.values(options)].join(', ');
  return { name, ours: true, isSlow: options.profile === 'short', targets, create };
}

const nameOf = (gates, backend) => `${gates.toLocaleString('en-US')} gates, ${backend}`;

function ofSize(gates, backend, targets) {
  const isLong = gates > 100_000;
  async function create({ mostItems } = {}) {
    const text = generated(mostItems ?? gates);
    const load = () => Circuit.fromBristol(text);
    const { operations, sizes } = proofCases(await load(), { backend }, isLong);
    return { operations: { ...operations, load: { run: load, isLong } }, sizes };
  }
  return { name: nameOf(gates, backend), ours: true, targets, create };
}

export const title = 'Circuit proofs';
export const hasFloors = true;
export const subpath = 'pqveil/proof';
export const summarySizes = ['proof'];

export const subjects = [
  sha256({ backend: 'vole', profile: 'fast' }, { time: { prove: 15, verify: 15 }, size: { proof: 55_000 } }),
  sha256({ backend: 'vole', profile: 'short' }),
  sha256({ backend: 'zkbpp' }, { time: { prove: 25, verify: 20 } }),
  sha256({ backend: 'unruh' }),
  ...['vole', 'zkbpp', 'unruh'].flatMap((backend) => [
    ofSize(100_000, backend),
    ofSize(1_000_000, backend, { growth: { from: nameOf(100_000, backend), factor: 12.5 } }),
  ]),
];
