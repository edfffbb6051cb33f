// No branch, address or division in the shipped `pqveil/blind` may depend on a secret.

import { IssuerKey, init } from 'pqveil/blind';
import { beforeAll, describe, expect, test } from 'vitest';
import { distinct, expectConstantTime, times } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { HOLDER_SIGNATURE_BYTES, keyForKind, TARGET_START } from './support/blind.js';
import { dropAllDrafts } from './support/drafts.js';
import { challengeHooks, withFixedChallenges } from './support/fixed-challenges.js';
import { anotherResponse } from './support/issuer-memory.js';

const EXPAND_KEY = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::set_p3';
const EVALUATE_MAP = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::evaluate_with';
const ATTEMPT = 'pqveil_schemes::blocks::trapdoor::secret_key::Trapdoor::attempt';
const NORMAL_FORM = 'pqveil_schemes::blind::target::NormalForm::of';
const FOLD_TREE = 'pqveil_proofs::vole::fold_tree';
const GRIND = 'pqveil_proofs::challenge::Grinder::attempt';
const ALLOCATOR = /^(talc|<talc|alloc::raw_vec|__rustc|<pqveil_wasm::allocator)::/;

/** What a showing's challenges steer. It depends on inlining; the test with fixed challenges does not. */
const FOLLOW_CHALLENGES = new Set([
  GRIND,
  'pqveil_primitives::symmetric::pair::PairHasher::hash',
  'pqveil_primitives::symmetric::keccak::run',
  'pqveil_proofs::challenge::hidden_leaves',
  'pqveil_proofs::seed_tree::covering_nodes',
  'pqveil_proofs::seed_tree::cover',
  // The lists of challenges, hidden leaves and nodes.
  '<alloc::vec::Vec<T> as alloc::vec::spec_from_iter_nested::SpecFromIterNested<T,I>>::from_iter',
  'alloc::vec::Vec<T,A>::insert',
  'alloc::vec::from_elem',
  '<[core::mem::maybe_uninit::MaybeUninit<T>] as core::array::iter::iter_inner::PartialDrop>::partial_drop',
  // The search for counters and the opening are inlined here.
  'pqveil_schemes::blind::one_more::prover::prove',
  // This takes the nibbles of the public matrices at α.
  'pqveil_primitives::fields::public_matrix::dot',
  // A showing reveals the key of its consistency hash.
  'pqveil_proofs::vole::consistency::ConsistencyHash::of_rows_with_public_key',
]);

/** These write the next state after a showing, wherever the challenges have left room in the heap. */
const FOLLOW_HEAP = new Set([
  'pqveil_schemes::blind::state::HolderState::to_bytes',
  '<[V] as alloc::slice::Concat<T>>::concat',
  '<alloc::vec::Vec<T,A> as alloc::vec::spec_extend::SpecExtend<&T,core::slice::iter::Iter<T>>>::spec_extend',
]);

const traced = await loadTraced('blind', init, {
  heapBytes: 32 << 20,
  hooks: challengeHooks((...range) => traced.bytes(...range)),
});

// The MAYO schemes differ only in their proofs, so one stands for all.
describe.each(['mayo1-fast', 'uov-fast'])('the issuer under %s', (scheme) => {
  let keys;

  beforeAll(async () => {
    // Memory is restored after a traced run, so these keys do not stay expanded in the caches.
    const made = await traced.traces(times(8, String), {
      async run(message) {
        const key = await IssuerKey.generate({ scheme });
        return {
          bytes: key.toBytes(),
          text: key.toText(),
          request: key.publicKey.request({ message }).request,
        };
      },
    });
    keys = made.map(({ result }) => result);
  });

  test.each([
    ['generates', () => IssuerKey.generate({ scheme })],
    ['expands', ({ bytes }) => IssuerKey.fromBytes(bytes)],
    ['reads the text of', ({ text }) => IssuerKey.fromText(text)],
  ])('%s every key alike', async (_, load) => {
    const run = async (key) => (await load(key)).toBytes();
    expectConstantTime(await traced.traces(keys, { run }), EXPAND_KEY);
  });

  test('writes the text of every key alike', async () => {
    const prepare = ({ bytes }) => IssuerKey.fromBytes(bytes);
    expectConstantTime(await traced.traces(keys, { prepare, run: (key) => key.toText() }));
  });

  /** A trace for each change to the request's target. Expanding a key is slow, so they share that. */
  const issuing = ({ bytes, request }, changes, label) =>
    traced.undoing(async () => {
      const key = await IssuerKey.fromBytes(bytes);
      function prepare(change) {
        const changed = request.slice();
        change(changed.subarray(TARGET_START));
        return changed;
      }
      return traced.traces(changes, { prepare, run: (changed) => key.issue(changed), label });
    });
  /** Each of the key's two expansions samples. */
  const attempts = (trace) => trace.count('calls', ATTEMPT) / 2;

  test('reveals only its number of attempts, whatever the key and the request', async () => {
    // About one of UOV's attempts in 15 fails, so it takes this many to compare runs that retried. Few of MAYO's do.
    const [count, compared] = scheme === 'uov-fast' ? [80, [1, 2]] : [16, [1]];
    const traces = [];
    for (const [first, key] of keys.entries()) {
      const changes = times(count / keys.length, (at) => (target) => target.set([first + at * keys.length]));
      traces.push(...(await issuing(key, changes, `key ${first}`)));
    }
    for (const wanted of compared) {
      const alike = traces.filter((trace) => attempts(trace) === wanted);
      expect(alike.length).toBeGreaterThan(1);
      expectConstantTime(alike);
    }
  });

  test("takes every target's normal form alike, wherever its first nonzero element is and whatever it is", async () => {
    const leading = (zeros, byte) => (target) => target.fill(0, 0, zeros).set([byte], zeros);
    const changes = [
      (target) => target.fill(0),
      leading(0, 0x01),
      leading(0, 0x90),
      leading(8, 0x0f),
      leading(17, 0x20),
      leading(35, 0xe0),
    ];
    const traces = await issuing(keys[0], changes);
    const alike = traces.filter((trace) => attempts(trace) === 1);
    expect(alike.length).toBeGreaterThan(3);
    expectConstantTime(alike, NORMAL_FORM);
  });
});

describe.each([
  // Equal seeds give one request, with different preimages. The deeper trees are slow, so they get fewer runs.
  ['mayo1-fast', 'holder-key', ['a', 'a', 'a', 'b', 'c', 'd']],
  ['mayo1-fast', 'traceable', ['a', 'a', 'b', 'c']],
  ['mayo1-fast', 'privacy-pass', ['a', 'a', 'b']],
  ['mayo1-balanced', 'traceable', ['a', 'a', 'b']],
  ['mayo1-short', 'traceable', ['a', 'b']],
  ['uov-fast', 'holder-key', ['a', 'a', 'b', 'c']],
])('a holder under %s, for a %s token,', (scheme, kind, seeds) => {
  const [message, context] = ['message', kind === 'privacy-pass' ? '' : 'context'];
  const [tracing, hasHolderKey] = [kind === 'traceable', kind === 'holder-key'];
  let issuer, publicKey;

  beforeAll(async () => {
    issuer = await withSeed(scheme, () => IssuerKey.generate({ scheme, tracing }));
    publicKey = keyForKind(issuer.publicKey, kind);
  });

  async function issuances(chosen = seeds) {
    const made = [];
    for (const [index, seed] of chosen.entries()) {
      const pending = await withSeed(seed, () => publicKey.request({ message, tracing }));
      made.push({ pending, response: anotherResponse(issuer, pending.request, index + 1) });
    }
    expect(distinct(made.map(({ pending }) => pending.request))).toBe(new Set(chosen).size);
    expect(distinct(made.map(({ response }) => response))).toBe(chosen.length);
    return made;
  }

  const finalize = ({ pending, response }) => pending.finalize(response);
  const signingAttempts = (trace) => trace.count('calls', ATTEMPT);

  /** A holder's signature reveals its number of attempts, so the runs that retried are left out. */
  async function showings({ hasDraft = false, run = (credential) => credential.show({ context }) } = {}) {
    // A draft is filed under its seed.
    const made = await issuances(hasDraft ? [...new Set(seeds)] : seeds);
    if (!hasDraft) dropAllDrafts();
    const traces = await traced.traces(made, { prepare: finalize, run });
    expect(traces.map((trace) => trace.count('calls', FOLD_TREE))).toEqual(
      made.map(() => (hasDraft ? 0 : 1)),
    );
    const alike = traces.filter((trace) => signingAttempts(trace) === (hasHolderKey ? 1 : 0));
    const endings = alike.map(({ result }) => result.subarray(-HOLDER_SIGNATURE_BYTES));
    if (hasHolderKey) expect(distinct(endings)).toBeGreaterThan(1);
    return alike;
  }

  // A holder's key is made here. Even a value that the token will publish must not show here, because it would link the two.
  test('requests alike, whatever the seed and the message of a given length', async () => {
    const messages = times(seeds.length, (index) => new Uint8Array(32).fill(51 * index));
    const run = (bytes) => publicKey.request({ message: bytes, tracing }).request;
    expectConstantTime(await traced.traces(messages, { run }), hasHolderKey ? EXPAND_KEY : undefined);
  });

  // So the trace of a showing is a function of its challenges, which anyone can compute from the token.
  test('shows alike under the same challenges, whatever the preimage and the seed', async () => {
    const traces = await withFixedChallenges(showings);
    for (const work of [EVALUATE_MAP, GRIND]) expect(traces[0].count('calls', work)).toBeGreaterThan(0);
    expect(variations(traces)).toEqual({});
  });

  if (hasHolderKey && scheme === 'mayo1-fast') {
    test('prepares from a draft and then shows alike under the same challenges, with no leaf expanded', async () => {
      const run = (credential) => credential.show({ context, prepared: credential.prepare() });
      expect(variations(await withFixedChallenges(() => showings({ hasDraft: true, run })))).toEqual({});
    });

    test('signs alike with every holder key and context of a given length, but for its number of attempts', async () => {
      // About one attempt in 15 fails, so it takes this many to compare runs that retried.
      const traces = await withFixedChallenges(() =>
        traced.traces(
          times(48, (index) => Uint8Array.of(1, index)),
          {
            prepare(context) {
              const pending = publicKey.request({ message });
              return { credential: pending.finalize(issuer.issue(pending.request)), context };
            },
            run: ({ credential, context }) => credential.show({ context }).subarray(-HOLDER_SIGNATURE_BYTES),
          },
        ),
      );
      for (const count of [1, 2]) {
        expectConstantTime(
          traces.filter((trace) => signingAttempts(trace) === count),
          EXPAND_KEY,
        );
      }
    });
  }

  if (!scheme.endsWith('-fast')) return;

  test('finalizes alike, whatever the preimage and the request', async () => {
    const run = (issuance) => finalize(issuance).toBytes();
    expectConstantTime(await traced.traces(await issuances(), { run }), EVALUATE_MAP);
  });

  test('shows valid tokens under real challenges, which reach only the grinding, the opening and tables', async () => {
    const traces = await showings();
    for (const { result: token } of traces) {
      expect(publicKey.verify({ token, message, context })).toBe(true);
    }
    const varying = Object.entries(variations(traces))
      .filter(([name, aspects]) => !(FOLLOW_HEAP.has(name) && aspects.join() === 'addresses'))
      .map(([name]) => name);
    expect(varying).toContain(GRIND);
    expect(varying.filter((name) => !FOLLOW_CHALLENGES.has(name) && !ALLOCATOR.test(name))).toEqual([]);
  });
});
