import { createHash, randomBytes } from 'node:crypto';
import { PreimageStatement } from 'pqveil/proof';
import { beforeAll, describe, expect, test } from 'vitest';
import { flipped, hex, refusal, withStuckRandomness } from '../support/checks.js';
import { tamperings } from '../support/proof-fields.js';

const RATE = 136;
const LONGEST = 8 * RATE - 1;
const context = 'context';
const shake = (bytes, outputLength = 32) => createHash('shake256', { outputLength }).update(bytes).digest();

test("SHAKE256 digests are node:crypto's", async () => {
  for (const length of [0, 1, RATE - 1, RATE, RATE + 1, 2 * RATE, LONGEST]) {
    for (const digestLength of [undefined, 16, RATE]) {
      const preimage = randomBytes(length);
      const statement = await PreimageStatement.fromPreimage({ preimage, digestLength });
      expect(hex(statement.digest)).toBe(hex(shake(preimage, digestLength)));
    }
  }
  const statement = await PreimageStatement.fromPreimage({ preimage: 'é' });
  expect([statement.hash, statement.preimageLength, hex(statement.digest)]).toEqual([
    'shake256',
    2,
    hex(shake('é')),
  ]);
});

test.each([
  [0, 32],
  [RATE - 1, RATE],
  [RATE, 16],
  [RATE + 1, 33],
  [LONGEST, 32],
])('a preimage of %i bytes is proved against a digest of %i', async (preimageLength, digestLength) => {
  const preimage = randomBytes(preimageLength);
  const statement = await PreimageStatement.from({ digest: shake(preimage, digestLength), preimageLength });
  expect(statement.verify({ proof: statement.prove({ preimage }) })).toBe(true);
});

describe.each([
  ['shake256', 'rainhash', { witness: 64 + 800, degree: 16 }],
  ['rainhash', 'shake256', { witness: 64 + 448, degree: 2 }],
])('%s', (hash, otherHash, shape) => {
  const preimage = new Uint8Array(randomBytes(64));
  let statement, proof;

  beforeAll(async () => {
    statement = await PreimageStatement.fromPreimage({ hash, preimage });
    proof = statement.prove({ preimage, context });
  });

  test('a proof verifies under its context alone', () => {
    const contexts = [Buffer.from(context), undefined, 'other', `${context}\0`];
    expect(contexts.map((context) => statement.verify({ proof, context }))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('a proof verifies for its statement alone', async () => {
    const { digest } = statement;
    const verify = async (changes) =>
      (await PreimageStatement.from({ hash, digest, preimageLength: 64, ...changes })).verify({
        proof,
        context,
      });
    expect(await verify({})).toBe(true);
    for (const changes of [
      { hash: otherHash },
      { digest: flipped(digest, 0) },
      { digest: flipped(digest, 8 * digest.length - 1) },
      { digest: digest.subarray(0, -1) },
      ...(hash === 'shake256' ? [{ preimageLength: 63 }, { digest: shake(preimage, 33) }] : []),
    ]) {
      expect(await verify(changes)).toBe(false);
    }
  });

  test('a verifier takes either profile, unless it names one', () => {
    const short = statement.prove({ preimage, context, profile: 'short' });
    expect(short.length).toBeLessThan(proof.length);
    expect(statement.verify({ proof: short, context })).toBe(true);
    expect(statement.verify({ proof: short, context, profile: 'fast' })).toBe(false);
    expect(statement.verify({ proof, context, profile: 'fast' })).toBe(true);
    expect(statement.verify({ proof, context, profile: 'short' })).toBe(false);
  });

  test('a wrong preimage throws', async () => {
    for (const wrong of [flipped(preimage, 511), preimage.subarray(1), Uint8Array.of(...preimage, 0)]) {
      await refusal(() => statement.prove({ preimage: wrong }), 'unsatisfied');
    }
  });

  test('a proof fails with any field changed', () => {
    expect(tamperings(proof, shape).filter(([, proof]) => statement.verify({ proof, context }))).toEqual([]);
  });

  // Two different proofs on one tree would give the preimage away.
  test('proofs are fresh, and under stuck randomness two contexts share no tree', async () => {
    const prove = (context) => statement.prove({ preimage, context });
    const proofs = [proof, prove(context), ...(await withStuckRandomness(() => ['a', 'b'].map(prove)))];
    expect(new Set(proofs.map((proof) => hex(proof.subarray(3, 35)))).size).toBe(4);
  });
});

test('lengths past the limits throw', async () => {
  const from = (changes) => PreimageStatement.from({ digest: shake(''), preimageLength: 64, ...changes });
  const fromPreimage = (changes) => PreimageStatement.fromPreimage({ preimage: randomBytes(64), ...changes });
  for (const preimageLength of [LONGEST + 1, 2 ** 32 + 64]) {
    await refusal(() => from({ preimageLength }), 'too-large', /1087/);
  }
  await refusal(() => fromPreimage({ preimage: randomBytes(LONGEST + 1) }), 'too-large');
  for (const preimageLength of [-1, 1.5, '64', undefined]) {
    await refusal(() => from({ preimageLength }), 'invalid-argument', /preimageLength/);
  }
  for (const digestLength of [0, 15, RATE + 1, 2 ** 32 + 32]) {
    await refusal(() => fromPreimage({ digestLength }), 'invalid-argument', /16 to 136/);
  }
  await refusal(() => from({ digest: randomBytes(15) }), 'invalid-argument', /16 to 136/);
  await refusal(() => fromPreimage({ hash: 'rainhash', digestLength: 65 }), 'invalid-argument', /16 to 64/);
  for (const preimageLength of [63, 65]) {
    await refusal(() => from({ hash: 'rainhash', preimageLength }), 'invalid-argument', /exactly 64/);
  }
});

test('unknown names and options throw', async () => {
  const preimage = 'secret';
  const statement = await PreimageStatement.fromPreimage({ preimage });
  await refusal(
    () => PreimageStatement.fromPreimage({ preimage, hash: 'md5' }),
    'unknown-scheme',
    /shake256/,
  );
  await refusal(() => statement.prove({ preimage, profile: 'tiny' }), 'unknown-scheme', /fast.*short/);
  await refusal(() => statement.verify({ proof: new Uint8Array(), profile: 'tiny' }), 'unknown-scheme');
  await refusal(() => statement.prove({ preimage, contxt: 'a' }), 'unknown-option', /contxt/);
  await refusal(() => new PreimageStatement(), 'invalid-argument', /fromPreimage/);
});

test('a statement keeps its own copy of the digest', async () => {
  const digest = shake('');
  const loading = PreimageStatement.from({ digest, preimageLength: 0 });
  digest.fill(0);
  const statement = await loading;
  statement.digest.fill(0);
  expect(hex(statement.digest)).toBe(hex(shake('')));
});
