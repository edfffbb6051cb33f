/**
 * Express middleware for a Privacy Pass origin, a credential guard or a balance's charge. It does not import Express.
 * @module
 */

export type { Charging, Guard } from '../middleware/guard.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export { type ExpressMiddleware, protect, restoreMethod } from './middleware.ts';
