/**
 * Hono middleware for a Privacy Pass origin, a credential guard or a balance's charge. It does not import Hono.
 * @module
 */

export type { Charging, Guard } from '../middleware/guard.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { HonoApp, HonoContext, HonoMiddleware } from './context.ts';
export { protect } from './protect.ts';
export { restoreMethod } from './restore-method.ts';
