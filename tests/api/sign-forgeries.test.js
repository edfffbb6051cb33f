// The shipped WebAssembly against the plain reference's honest and cheating signers.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { afterEach, describe, expect, test, vi } from 'vitest';

const folder = process.env.PQVEIL_REFERENCE_BIN;
if (!folder)
  throw new Error('PQVEIL_REFERENCE_BIN is not set. Run `npm test -- vitest`, which builds the reference.');

const TEXT_FIELDS = ['kind', 'name', 'profile'];
const decode = (key, value) =>
  typeof value === 'string' && !TEXT_FIELDS.includes(key) ? new Uint8Array(Buffer.from(value, 'hex')) : value;
const cases = execFileSync(join(folder, 'pqveil-cases'), ['sign'], { encoding: 'utf8', maxBuffer: 2 ** 26 })
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line, decode));

/** The cases of one kind, each after its name. */
function casesOf(kind) {
  const found = cases.filter((entry) => entry.kind === kind);
  if (found.length === 0) throw new Error(`The reference printed no "${kind}" case.`);
  return found.map((entry) => [entry.name, entry]);
}

async function verifies({ ring, publicKey, signature, message, context }) {
  const signers = await (ring ? Ring.fromBytes(ring) : VerifyingKey.fromBytes(publicKey));
  return signers.verify({ signature, message, context });
}

afterEach(() => vi.restoreAllMocks());

describe.each(casesOf('honest'))("the reference's %s", (_, entry) => {
  test('verifies', async () => {
    expect(await verifies(entry)).toBe(true);
  });

  test('is what the same randomness gives', async () => {
    const { message, context, profile } = entry;
    const key = await SigningKey.fromBytes(entry.secretKey);
    const ring = entry.ring && (await Ring.fromBytes(entry.ring));
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      bytes.set(entry.randomness);
      return bytes;
    });
    const options = { message, context, profile };
    expect(ring ? ring.sign({ key, ...options }) : key.sign(options)).toEqual(entry.signature);
  });
});

describe('verify() refuses', () => {
  test.each(casesOf('forgery'))('%s', async (_, entry) => {
    expect(await verifies(entry)).toBe(false);
  });
});
