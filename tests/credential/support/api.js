import { HolderSecret, PqveilError } from 'pqveil/credential';
import { expect } from 'vitest';

export const SCHEMA = {
  born: 'date',
  student: 'boolean',
  country: ['DE', 'FR', 'IT'],
  points: 'uint16',
  account: 'uint64',
  city: { string: 12 },
  tier: 4,
};

export const ATTRIBUTES = {
  born: '2000-02-29',
  student: true,
  country: 'FR',
  points: 300,
  account: 2n ** 63n + 5n,
  city: 'Besançon',
  tier: 3,
};

/** A credential of `issuer`, for a new holder unless there is a `secret`. */
export async function obtain(issuer, attributes, secret) {
  const pending = issuer.publicKey.request({ secret: secret ?? (await HolderSecret.generate()), attributes });
  return pending.finalize(issuer.issue(pending.request, { attributes, holderId: pending.holderId }));
}

/** Expects a refusal that names `attribute`, both to programs and to people. */
export async function refusalAbout(attribute, action, code = 'invalid-argument', pattern = /./) {
  const error = await (async () => action())().then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(PqveilError);
  expect(error).toMatchObject({ code, attribute, message: expect.stringMatching(pattern) });
  expect(error.message).toContain(JSON.stringify(attribute.slice(0, 64)));
  return error.message;
}
