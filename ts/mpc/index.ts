/**
 * Experimental: two semi-honest parties evaluate a weak PRF on a shared key and shared inputs.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export { Inbox, type Link, localLinks, MAX_MESSAGE_BYTES } from '../shared/links/link.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { Correlations } from './correlations.ts';
export { KeyShare } from './key-share.ts';
export { init } from './module.ts';
export { type CirculantSize, type MpcProtocol, WeakPrf } from './prf.ts';
export { type MpcEvaluateOptions, MpcSession, type MpcSessionOptions } from './session.ts';
