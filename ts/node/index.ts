/**
 * Serves a handler from `Request` to `Response` with `node:http`, `node:http2` or Express, and follows a folder of keys.
 * @module
 */

export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export {
  type FollowOptions,
  followKeyFolder,
  followKeySchedule,
  type IssuerFolderOptions,
  type KeyFolderOptions,
  type OriginScheduleOptions,
} from './key-folder.ts';
export { type NodeListener, type NodeListenerOptions, toNodeListener } from './listener.ts';
export { createPageAssets, type PageAssetsOptions } from './page-assets.ts';
