import type { Hono } from 'hono';
import { createCardsApi } from './cards/api.ts';
import type { SectionOptions } from './data-folder.ts';
import { createContactsApi } from './oprf/contacts-api.ts';
import { createPasswordApi } from './oprf/password-api.ts';
import { createPollsApi } from './polls/api.ts';
import { createProofApi } from './proof/api.ts';
import { createRingApi } from './ring/api.ts';
import { createThresholdApi } from './threshold/api.ts';
import { createWalletApi } from './wallet/api.ts';

// biome-ignore lint/suspicious/noExplicitAny: each section has variables of its own
export type CreateApi = (options: SectionOptions) => Promise<Hono<any>>;

/** Each section's API, served under `/api/<name>`. */
export const SECTIONS: Record<string, CreateApi> = {
  wallet: createWalletApi,
  cards: createCardsApi,
  ring: createRingApi,
  polls: createPollsApi,
  password: createPasswordApi,
  contacts: createContactsApi,
  proof: createProofApi,
  threshold: createThresholdApi,
};
