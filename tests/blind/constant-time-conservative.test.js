// No branch, address or division of a conservative scheme's holder may depend on a secret.

import { IssuerKey, IssuerPublicKey, init } from 'pqveil/blind';
import { beforeAll, describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { distinct, expectConstantTime, times } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { readFixture } from '../support/fixtures.js';
import { metadataFor } from './support/blind-modules.js';
import { challengeHooks, withFixedChallenges } from './support/fixed-challenges.js';

const EVALUATE_MAP = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::evaluate_with';
const GRIND = 'pqveil_proofs::challenge::Grinder::attempt';

const instrumented = {};
await init({ wasm: (name) => instrumented[name] });

describe.each([
  ['shake-mayo1-fast', 'blind-shake'],
  ['rain-mayo1-fast', 'blind-rain'],
])('a holder under %s', (scheme, module) => {
  const metadata = metadataFor(scheme);
  const messages = times(3, (index) => new Uint8Array(32).fill(85 * index));
  let issuer, traced;

  beforeAll(async () => {
    // A key cut short loads its module but hashes nothing, which must wait until the hooks are attached.
    const load = async ({ wasm }) => {
      instrumented[module] = wasm;
      const header = readFixture(`blind-${scheme}`).text.publicKey.split(':')[3].slice(0, 4);
      await refusal(() => IssuerPublicKey.fromBytes(Buffer.from(header, 'base64url')), 'truncated');
    };
    const hooks = challengeHooks((...range) => traced.bytes(...range));
    traced = await loadTraced(module, load, { hooks, heapBytes: 16 << 20 });
    issuer = await withSeed(scheme, () => IssuerKey.generate({ scheme }));
  });

  /** Credentials on one message, with different openings, salts and preimages. */
  async function issuances() {
    const made = [];
    for (const seed of ['a', 'b']) {
      const pending = await withSeed(seed, () => issuer.publicKey.request({ message: 'message', metadata }));
      made.push({
        pending,
        response: await withSeed(seed, () => issuer.issue(pending.request, { metadata })),
      });
    }
    expect(distinct(made.map(({ response }) => response))).toBe(made.length);
    return made;
  }

  const finalize = ({ pending, response }) => pending.finalize(response);

  test('requests alike, whatever the seed and the message of a given length', async () => {
    const run = (message) => issuer.publicKey.request({ message, metadata }).request;
    expectConstantTime(await traced.traces(messages, { run }));
  });

  test('finalizes alike, whatever the commitment, the salt and the preimage', async () => {
    const run = (issuance) => finalize(issuance).toBytes();
    expectConstantTime(await traced.traces(await issuances(), { run }), EVALUATE_MAP);
  });

  test('shows alike under the same challenges, whatever the witness and the randomness', async () => {
    const made = await issuances();
    const run = (credential) => credential.show({ context: 'context' });
    const traces = await withFixedChallenges(() => traced.traces(made, { prepare: finalize, run }));
    for (const work of [EVALUATE_MAP, GRIND]) expect(traces[0].count('calls', work)).toBeGreaterThan(0);
    expect(variations(traces)).toEqual({});
  });
});
