/**
 * A party of `pqveil/threshold` as a server, with its share in a file. It needs Node 24.
 * @module
 */

export { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../../shared/modules/loader.ts';
export { init } from '../module.ts';
export { FileShareStore } from './file-store.ts';
export { createIdentity, type Identity } from './identity.ts';
export type { ClientsEndpoint, Endpoint, PartyCall, PartyEntry, PartyOptions } from './options.ts';
export { type PartyServer, startParty } from './server.ts';
