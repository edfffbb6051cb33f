// The shipped WebAssembly against the plain reference's honest and cheating provers of hashes.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { IssuerPublicKey } from 'pqveil/blind';
import { PreimageStatement } from 'pqveil/proof';
import { describe, expect, test } from 'vitest';

const folder = process.env.PQVEIL_REFERENCE_BIN;
if (!folder)
  throw new Error('PQVEIL_REFERENCE_BIN is not set. Run `npm test -- vitest`, which builds the reference.');

const TEXT_FIELDS = ['kind', 'name', 'hash', 'preimageLength'];
const decode = (key, value) =>
  typeof value === 'string' && !TEXT_FIELDS.includes(key) ? new Uint8Array(Buffer.from(value, 'hex')) : value;
const cases = execFileSync(join(folder, 'pqveil-cases'), ['conservative'], {
  encoding: 'utf8',
  maxBuffer: 2 ** 26,
})
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line, decode));

async function verifyToken({ publicKey, token, message, metadata, context }) {
  return (await IssuerPublicKey.fromBytes(publicKey)).verify({ token, message, metadata, context });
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
  const found = cases.filter((entry) => entry.kind === kind);
  if (found.length === 0) throw new Error(`The reference printed no "${kind}" case.`);

  test.each(found.map((entry) => [entry.name, entry]))('with %s', async (_, entry) => {
    expect(await verify(entry)).toBe(isValid);
  });
});
