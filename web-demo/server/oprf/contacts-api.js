import { randomInt } from 'node:crypto';
import { CONTACTS_CONTEXT, CONTACTS_PER_MINUTE } from '../../shared/oprf.js';
import { createEndpoint } from './endpoint.js';

/** In lower case, as the page's reader gives addresses. */
const MEMBERS = [
  ...['billing', 'press', 'support'],
  ...Array.from({ length: 200 }, (_, index) => `member${2 * (index + 1)}`),
].map((name) => `${name}@example.com`);

/**
 * Lets a client find which of its contacts are members.
 * @param {import('../data-folder.js').DataOptions} [options]
 */
export async function createContactsApi(options) {
  // Batches below the mode's limit let the page show progress.
  const service = { name: 'contacts', inputsPerMinute: CONTACTS_PER_MINUTE, maxBatch: 100 };
  const { api, keyFor } = createEndpoint(service, options);
  /** @type {WeakMap<import('pqveil/oprf').OprfKey, string[]>} */
  const published = new WeakMap();
  return api.get('/outputs', async (c) => {
    const key = await keyFor(c.req.raw);
    const outputs =
      published.get(key) ??
      key
        .evaluateBatch(MEMBERS, { context: CONTACTS_CONTEXT })
        .map((output) => Buffer.from(output).toString('hex'));
    published.set(key, outputs);
    // In the list's order, a match would tell where its member stands among the others.
    return c.json({ keyId: key.keyId, outputs: shuffled(outputs) });
  });
}

/** @param {string[]} items */
function shuffled(items) {
  /** @type {string[]} */
  const result = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}
