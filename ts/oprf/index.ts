/**
 * An oblivious PRF: a client learns F(key, input), and the server learns nothing of the input.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { Fetch, Handler } from '../shared/http/http.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { type FetchOprfOptions, fetchOprf } from './fetch-oprf.ts';
export { type Allowance, createOprfHandler, type OprfAttempt, type OprfHandlerOptions } from './handler.ts';
export type { OprfMode } from './inputs.ts';
export { OprfKey } from './key.ts';
export { init } from './module.ts';
export { OprfPublicKey } from './public-key.ts';
export { OprfQuery } from './query.ts';
export { OprfServerSession } from './server-session.ts';
export { OprfSession } from './session.ts';
