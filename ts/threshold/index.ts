/**
 * Any three of up to seven parties derive each user's secp256k1 key from a master key that none of them holds, and sign with it.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { Fetch } from '../shared/http/http.ts';
export { Inbox, type Link, localLinks, MAX_MESSAGE_BYTES } from '../shared/links/link.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type { AgreedResult, ExportedKeys } from './answers.ts';
export { BrowserShareStore } from './browser-store.ts';
export { approvalFor, checkChange, type MembershipChange, readApproval } from './change.ts';
export { type ChangeMembersOptions, changeMembers, rebuildWithServers } from './change-with-servers.ts';
export { combineShares } from './combine.ts';
export type { ShareStore } from './keeper.ts';
export { MAX_PARTIES, type Member } from './members.ts';
export { init } from './module.ts';
export { type ChangeOptions, type OpenPartyOptions, Party, type RunOptions } from './party.ts';
export {
  checkRequest,
  type EcdsaSignature,
  type ThresholdRequest,
  type ThresholdResult,
  type ThresholdResults,
} from './request.ts';
export { type RequestFromServersOptions, requestFromServers } from './request-from-servers.ts';
export { type RunWithServersOptions, runWithServers } from './run-with-servers.ts';
export type { PartyAddress } from './servers.ts';
export { type Epoch, inspectShare, type ShareStatus } from './status.ts';
