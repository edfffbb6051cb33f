import { randomInt } from 'node:crypto';
import { OprfKey } from 'pqveil/oprf';
import { CONTACTS_CONTEXT, CONTACTS_PER_MINUTE } from '../../shared/oprf.js';
import { createEndpoint } from './endpoint.js';

/** In lower case, as the page's reader gives addresses. */
const MEMBERS = [
  ...['billing', 'press', 'support'],
  ...Array.from({ length: 200 }, (_, index) => `member${2 * (index + 1)}`),
].map((name) => `${name}@example.com`);

/** Lets a client find which of its contacts are members. */
export async function createContactsApi() {
  const key = await OprfKey.generate();
  const outputs = key
    .evaluateBatch(MEMBERS, { context: CONTACTS_CONTEXT })
    .map((output) => Buffer.from(output).toString('hex'));
  // In the list's order, a match would tell where its member stands among the others.
  return createEndpoint({ key, inputsPerMinute: CONTACTS_PER_MINUTE }).get('/outputs', (c) =>
    c.json(shuffled(outputs)),
  );
}

/** @param {string[]} items */
function shuffled(items) {
  /** @type {string[]} */
  const result = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}
