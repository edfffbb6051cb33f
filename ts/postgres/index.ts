/**
 * Spent tokens in PostgreSQL, for servers on many machines. Node only; needs `pg`.
 * @module
 */

export type { Quota, QuotaOptions } from '../database/quota.ts';
export type { RateLimit, RateLimitOptions } from '../database/rate-limit.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { PostgresClient, PostgresPool } from './connections.ts';
export { type PostgresOptions, PostgresSpentTokens } from './spent-tokens.ts';
