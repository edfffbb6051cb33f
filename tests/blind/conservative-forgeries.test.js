// The shipped WebAssembly and the addon against the plain reference's honest and cheating provers of hashes.

import { IssuerPublicKey } from 'pqveil/blind';
import { PreimageStatement } from 'pqveil/proof';
import { describe, expect, test } from 'vitest';
import { tokenJob } from '../../dist/pool/jobs.js';
import { nativeVerdict } from '../support/native.js';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('conservative', ['hash', 'preimageLength']);

async function verifyToken({ publicKey, token, message, metadata, context }) {
  const [key, showing] = [await IssuerPublicKey.fromBytes(publicKey), { token, message, metadata, context }];
  const verdict = key.verify(showing);
  expect(nativeVerdict(tokenJob, { publicKey: key, ...showing })).toBe(verdict);
  return verdict;
}

async function verifyProof({ hash, digest, preimageLength, proof, context }) {
  const statement = await PreimageStatement.from({ hash, digest, preimageLength: Number(preimageLength) });
  return statement.verify({ proof, context });
}

describe.each([
  ['token', true, verifyToken],
  ['forged token', false, verifyToken],
  ['proof', true, verifyProof],
  ['forged proof', false, verifyProof],
])("the reference's %s verifies as %s", (kind, isValid, verify) => {
  test.each(casesOf(kind))('with %s', async (_, entry) => {
    expect(await verify(entry)).toBe(isValid);
  });
});
