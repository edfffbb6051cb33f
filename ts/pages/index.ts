/**
 * Ordinary pages behind Privacy Pass tokens: a service worker that pays for them, and the call that installs it.
 * @module
 */

export { init } from '../blind/module.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { installTokenWorker, type TokenWorker } from './install.ts';
export type { Notice, PageIssuer, PageSettings, TokenWorkerOptions } from './options.ts';
export { serveTokens } from './worker.ts';
