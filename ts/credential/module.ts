import * as glue from '../../wasm/credential_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type CredentialGlue = typeof glue;
export type CredentialInstance = Instance<CredentialGlue>;

export const loader: Loader<CredentialGlue> = /* @__PURE__ */ new Loader(
  'credential',
  glue,
  () => new URL('../../wasm/credential_bg.wasm', import.meta.url),
  () => import('#wasm/credential'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
