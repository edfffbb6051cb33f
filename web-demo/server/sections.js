import { createCardsApi } from './cards/api.js';
import { createContactsApi } from './oprf/contacts-api.js';
import { createPasswordApi } from './oprf/password-api.js';
import { createPollsApi } from './polls/api.js';
import { createProofApi } from './proof/api.js';
import { createRingApi } from './ring/api.js';
import { createThresholdApi } from './threshold/api.js';
import { createWalletApi } from './wallet/api.js';

/**
 * Each section's API, served under `/api/<name>`.
 * @type {Record<string, () => Promise<import('hono').Hono>>}
 */
export const SECTIONS = {
  wallet: createWalletApi,
  cards: createCardsApi,
  ring: createRingApi,
  polls: createPollsApi,
  password: createPasswordApi,
  contacts: createContactsApi,
  proof: createProofApi,
  threshold: createThresholdApi,
};
