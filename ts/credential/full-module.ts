/** The module that adds issuers and balances. It loads on first use, and a holder's bundle leaves it out. */
import * as glue from '../../wasm/credential-full_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { Loader } from '../shared/modules/loader.ts';
import { loader } from './module.ts';

export type FullGlue = typeof glue;
export type FullInstance = Instance<FullGlue>;

export const fullLoader: Loader<FullGlue> = /* @__PURE__ */ new Loader(
  'credential-full',
  glue,
  () => new URL('../../wasm/credential-full_bg.wasm', import.meta.url),
  () => import('#wasm/credential-full'),
  loader,
);
