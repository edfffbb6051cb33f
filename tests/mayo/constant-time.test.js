// No branch, address or division in the shipped `pqveil/mayo` may depend on a secret.

import { init, SigningKey } from 'pqveil/mayo';
import { describe, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { testKeys } from '../support/constant-time/standard-keys.js';
import { loadTraced } from '../support/constant-time/traced-module.js';

const EXPAND_KEY = 'pqveil_schemes::blocks::trapdoor::secret_key::Trapdoor::from_seed';
const ONCE_PER_ATTEMPT = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::add_whipped';

const traced = await loadTraced('mayo', init, { heapBytes: 16 << 20 });

// The larger sets are slow, so they get fewer runs.
describe.each([
  ['mayo1', 4],
  ['mayo2', 3],
  ['mayo3', 2],
  ['mayo5', 2],
])('%s', (scheme, count) => {
  const keys = testKeys(traced, SigningKey, {
    scheme,
    count,
    work: EXPAND_KEY,
    testsReading: scheme === 'mayo1',
  });

  /** Compares the runs that took each number of attempts. */
  async function expectAlikeByAttempts(cases, counts) {
    const traces = await traced.traces(cases, {
      prepare: ({ bytes }) => SigningKey.fromBytes(bytes),
      run: (key) => key.sign({ message: key.publicKey.keyId }),
    });
    // The signer's check of its own answer makes one more call.
    const attempts = (trace) => trace.count('calls', ONCE_PER_ATTEMPT) - 1;
    for (const wanted of counts) expectConstantTime(traces.filter((trace) => attempts(trace) === wanted));
  }

  test('signs alike, whatever the key, the message of a given length and the randomness', async () => {
    // About one attempt in 15 fails under mayo1, so it takes this many to compare runs that retried.
    if (scheme === 'mayo1')
      await expectAlikeByAttempts(
        times(48, (index) => keys[index % count]),
        [1, 2],
      );
    else await expectAlikeByAttempts(keys, [1]);
  });
});
