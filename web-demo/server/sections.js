import { createBlindApi } from './blind/api.js';
import { createContactsApi } from './oprf/contacts-api.js';
import { createPasswordApi } from './oprf/password-api.js';
import { createRingApi } from './ring/api.js';

/**
 * Each section's API, served under `/api/<name>`.
 * @type {Record<string, () => Promise<import('hono').Hono>>}
 */
export const SECTIONS = {
  blind: createBlindApi,
  ring: createRingApi,
  password: createPasswordApi,
  contacts: createContactsApi,
};
