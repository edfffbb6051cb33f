/**
 * Spent tokens in an SQLite file, for the servers of one machine. Node only; an older Node needs `better-sqlite3`.
 * @module
 */

export type { Quota, QuotaOptions } from '../database/quota.ts';
export type { RateLimit, RateLimitOptions } from '../database/rate-limit.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export { type SqliteOptions, SqliteSpentTokens } from './spent-tokens.ts';
