import { PqveilError } from 'pqveil/credential';
import { expect } from 'vitest';

export { ATTRIBUTES, obtain, SCHEMA } from './card.js';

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
