import { randomInt } from 'node:crypto';
import { CONTACTS_CONTEXT, CONTACTS_PER_MINUTE } from '../../shared/oprf.ts';
import type { DataFolder } from '../data-folder.ts';
import { createEndpoint } from './endpoint.ts';

/** In lower case, as the page's reader gives addresses. */
const MEMBERS = [
  ...['billing', 'press', 'support'],
  ...Array.from({ length: 200 }, (_, index) => `member${2 * (index + 1)}`),
].map((name) => `${name}@example.com`);

/** Lets a client find which of its contacts are members. */
export async function createContactsApi(options: DataFolder) {
  // Batches below the mode's limit let the page show progress.
  const service = { name: 'contacts', inputsPerMinute: CONTACTS_PER_MINUTE, maxBatch: 100 };
  const { api, key } = await createEndpoint(service, options);
  let outputs: string[] | undefined;
  return api.get('/outputs', (c) => {
    outputs ??= key
      .evaluateBatch(MEMBERS, { context: CONTACTS_CONTEXT })
      .map((output) => Buffer.from(output).toString('hex'));
    // In the list's order, a match would tell where its member stands among the others.
    return c.json({ keyId: key.keyId, outputs: shuffled(outputs) });
  });
}

function shuffled(items: string[]): string[] {
  const result: string[] = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}
