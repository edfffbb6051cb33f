// Semaphore as a peer in the benchmark, in Node alone. `npm run bench` installs it in scripts/semaphore.
import { accepted, newMessage } from '../../bench/cases.js';

const nodeModule = globalThis.process?.getBuiltinModule('node:module');

/** The proof's eight coordinates and the nullifier, which is its tag. */
const BYTES = (8 + 1) * 32;

/** Its circuit, and so its cost, depends on the tree's `depth` alone. Building the tree is not timed. */
function subject(name, depth) {
  async function create() {
    const folder = '../../../scripts/semaphore/';
    const require = nodeModule.createRequire(new URL(/* @vite-ignore */ folder, import.meta.url));
    const { Group } = require('@semaphore-protocol/group');
    const { Identity } = require('@semaphore-protocol/identity');
    const { generateProof, verifyProof } = require('@semaphore-protocol/proof');
    // Without these it would download them.
    const read = (type) =>
      require('node:fs').readFileSync(
        require.resolve(`@zk-kit/semaphore-artifacts/semaphore-${depth}.${type}`),
      );
    const artifacts = { wasm: read('wasm'), zkey: read('zkey') };

    const identity = new Identity();
    const strangers = Array.from({ length: 1023 }, (_, index) => BigInt(index + 1));
    const group = new Group([identity.commitment, ...strangers]);
    const sign = (message) => generateProof(identity, group, message, 'a poll', depth, artifacts);
    const proof = await sign(newMessage());
    return {
      operations: {
        sign: { prepare: newMessage, run: sign },
        verify: { run: async () => accepted(await verifyProof(proof)) },
      },
      sizes: { signature: BYTES },
      // snarkjs keeps a thread for each core there.
      close: () => globalThis.curve_bn128?.terminate(),
    };
  }
  return { name: `Semaphore, ${name}, on every core`, create };
}

export const semaphore = nodeModule ? [subject('1,024 members', 10), subject('a depth of 20', 20)] : [];
