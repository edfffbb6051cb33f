/**
 * Serves a handler from `Request` to `Response` with `node:http`, `node:http2` or Express.
 * @module
 */

export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export { type NodeListener, type NodeListenerOptions, toNodeListener } from './listener.ts';
