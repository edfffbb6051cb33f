import { createBlindApi } from './blind/api.js';
import { createRingApi } from './ring/api.js';

/**
 * Each section's API, served under `/api/<name>`.
 * @type {Record<string, () => Promise<import('hono').Hono>>}
 */
export const SECTIONS = {
  blind: createBlindApi,
  ring: createRingApi,
};
