// No module keeps a secret, in any form, once it is disposed of or its call has ended.

import { createHash, randomBytes } from 'node:crypto';
import { IssuerKey } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import { OprfKey, OprfQuery } from 'pqveil/oprf';
import * as picnic from 'pqveil/picnic';
import { CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { combineShares } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { issuerSeed } from './support/issuer-memory.js';
import { connect, evaluate, inputsOf, keysOf, network, opening, prfOf } from '../mpc/support/parties.js';
import { keyCandidates } from '../mpc/support/reference.js';
import { pack } from '../mpc/support/vectors.js';
import { connected, exchange } from '../oprf/support/oprf.js';
import { isInMemory, memories } from '../support/memory.js';
import { ALLOCATOR_WORDS, newResidue } from '../support/residue.js';
import { stream } from '../support/transcript.js';
import { fromEntries, readShare } from '../threshold/support/formats.js';
import { EXPORT, quiet, REFRESH, SIGN, Trio } from '../threshold/support/trio.js';

const message = 'message';
const seedOf = (key) => key.toBytes().slice(3, -8);
const dispose = (...holders) => holders.forEach((holder) => void holder.dispose());

/** `warmUp` loads the module and fills its caches of public values, with other secrets. `use` must then add nothing. */
async function expectNoResidue(use, warmUp = use) {
  await warmUp();
  newResidue();
  await use();
  expect(newResidue().length).toBeLessThanOrEqual(ALLOCATOR_WORDS);
}

describe('the search for residue', () => {
  test('finds an expanded key that was not disposed of', async () => {
    await expect(expectNoResidue(() => picnic.SigningKey.generate())).rejects.toThrow(/less than or equal/);
  });

  test.each([
    ['16 packed bytes', Buffer.from('a planted secret')],
    ['unpacked nibbles', Buffer.from([3, 9, 0, 12, 7, 1, 15, 4, 8, 2, 11, 6, 0, 13, 5, 10])],
  ])('finds %s below the scrubbed stack', async (_, secret) => {
    await picnic.init();
    newResidue();
    const place = Buffer.from(memories[0].buffer, 4096, secret.length);
    place.set(secret);
    expect(newResidue().length).toBeGreaterThan(ALLOCATOR_WORDS);
    place.fill(0);
  });
});

describe('nothing is left of', () => {
  // Every module, and the largest field, whose stack is deepest.
  test.each(['mayo1-fast', 'mayo5-fast', 'shake-mayo1-fast', 'rain-mayo1-fast'])(
    "an issuer's key or a credential under %s",
    async (scheme) => {
      function useUp(issuer) {
        const pending = issuer.publicKey.request({ message: randomBytes(32) });
        const credential = pending.finalize(issuer.issue(pending.request));
        credential.show();
        dispose(issuer, credential);
      }
      // The second key's use overwrites whatever the first one's left, and both public keys stay cached.
      const first = await IssuerKey.generate({ scheme });
      const text = first.toText();
      useUp(first);
      await expectNoResidue(
        async () => useUp(await IssuerKey.fromText(text)),
        async () => useUp(await IssuerKey.generate({ scheme })),
      );
    },
  );

  test.each([
    ['am2', sign],
    ['am1', sign],
    ['mayo5', mayo],
    ['picnic-l1-ur', picnic],
    ['kkw1-fast', kkw],
  ])('a key or a signing under %s', (scheme, { SigningKey }) =>
    expectNoResidue(async () => {
      const key = await SigningKey.generate({ scheme });
      key.sign({ message });
      dispose(await SigningKey.fromText(key.toText()), key);
    }),
  );

  test('which member signed for a ring', async () => {
    const keys = [await sign.SigningKey.generate(), await sign.SigningKey.generate()];
    const ring = await Ring.from(keys.map(({ publicKey }) => publicKey));
    await expectNoResidue(() => ring.sign({ key: keys.pop(), message }));
  });

  test.each(['shake256', 'rainhash'])('a preimage of %s', (hash) =>
    expectNoResidue(
      async () => {
        const preimage = randomBytes(64);
        (await PreimageStatement.fromPreimage({ hash, preimage })).prove({ preimage });
      },
      () => PreimageStatement.fromPreimage({ hash, preimage: randomBytes(64) }),
    ),
  );

  test.each(['vole', 'zkbpp'])("a circuit's wires under %s", async (backend) => {
    const builder = new CircuitBuilder();
    builder.output(builder.lessThan(builder.input(256), builder.input(256)));
    const circuit = await builder.build();
    await expectNoResidue(() => {
      const secrets = [randomBytes(32), randomBytes(32)];
      const statement = circuit.statement({
        inputs: ['secret', 'secret'],
        outputs: circuit.evaluate(secrets),
      });
      statement.prove({ secrets, backend });
    });
  });

  test.each(['aes', 'am'])("an OPRF's key, inputs, labels or transfers under %s", (mode) =>
    expectNoResidue(
      async () => {
        const [key, inputs] = [await OprfKey.generate({ mode }), [randomBytes(32)]];
        if (mode === 'am') return exchange(await connected(key), inputs);
        const query = await OprfQuery.create({ mode, inputs });
        query.finalize(key.respond(query.request));
      },
      async () => (await OprfKey.generate({ mode })).evaluate('input'),
    ),
  );

  test("a threshold party's shares, a nonce or an exported key", () =>
    expectNoResidue(async () => {
      const trio = await Trio.setUp();
      await trio.run(SIGN);
      await combineShares({ shares: (await trio.run(EXPORT)).map(({ shares }) => shares[0]) });
    }, Trio.open));

  test.each(['garbled', 'circulant-oprf2'])('a session of %s', async (protocol) => {
    const prf = await prfOf(protocol);
    const inputs = inputsOf(prf, 1);
    await expectNoResidue(
      async () => evaluate(await connect(prf), inputs),
      async () => prf.evaluate({ keys: await keysOf(prf), inputs }),
    );
  });
});

describe('a secret is found while it is live, and not afterwards:', () => {
  async function expectWipedBy(end, secrets) {
    expect(secrets.map(isInMemory)).toEqual(secrets.map(() => true));
    await end();
    expect(secrets.filter(isInMemory)).toEqual([]);
  }

  /** The start of the first column of an oil space of even dimension `o`, an element to a byte, as a key holds it. */
  function oilColumn(seed, o) {
    const oil = createHash('shake256', { outputLength: 512 }).update(seed).digest().subarray(16);
    return Uint8Array.from({ length: 64 }, (_, row) => oil[(o / 2) * row] & 15);
  }

  test("an issuer's seed and oil space", async () => {
    const key = await IssuerKey.generate();
    const fields = { header: key.toBytes().subarray(0, 4), seed: issuerSeed(key) };
    const trapdoorSeed = stream('pqveil/1/blind/issuer', fields, 'trapdoor')(24);
    await expectWipedBy(() => key.dispose(), [issuerSeed(key), oilColumn(trapdoorSeed, 10)]);
  });

  test("a MAYO key's seed and oil space", async () => {
    const key = await mayo.SigningKey.generate({ scheme: 'mayo1' });
    await expectWipedBy(() => key.dispose(), [seedOf(key), oilColumn(seedOf(key), 8)]);
  });

  test("a signer's seed and preimage", async () => {
    const key = await sign.SigningKey.generate();
    key.sign({ message });
    const x = stream('pqveil/2/sign/key', { seed: seedOf(key) }, 'x')(24);
    await expectWipedBy(() => key.dispose(), [seedOf(key), x]);
  });

  test("a Picnic key's LowMC key", async () => {
    const key = await picnic.SigningKey.generate();
    await expectWipedBy(() => key.dispose(), [seedOf(key).subarray(0, 16)]);
  });

  test("a KKW key's seed and preimage", async () => {
    const key = await kkw.SigningKey.generate();
    const fields = { header: key.toBytes().subarray(0, 3), seed: seedOf(key) };
    await expectWipedBy(() => key.dispose(), [seedOf(key), stream('pqveil/1/kkw/key', fields, 'x')(16)]);
  });

  test("a waiting threshold party's seeds and components", async () => {
    const trio = await Trio.setUp();
    const { seeds, components } = readShare(trio.shares[0]).current;
    const controller = new AbortController();
    const wrap = (link) => ({ ...link, send() {} });
    const outcomes = trio.attempt(REFRESH, { wrap, signal: controller.signal });
    await quiet();
    await expectWipedBy(
      () => Promise.all([controller.abort(), outcomes]),
      [...seeds, ...components.map(fromEntries)],
    );
  });

  test("a waiting two-party opening's key bits", async () => {
    const prf = await prfOf('f2f3');
    const [keys, controller] = [await keysOf(prf), new AbortController()];
    const outcomes = Promise.allSettled(
      opening({ prf, keys, links: [network().links[0]] }, { signal: controller.signal }),
    );
    await quiet();
    await expectWipedBy(
      () => Promise.all([controller.abort(), outcomes]),
      [pack(2, keyCandidates(keys[0])[0])],
    );
  });
});
