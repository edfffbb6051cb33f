import * as glue from '../../wasm/oprf_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type OprfGlue = typeof glue;
export type OprfInstance = Instance<OprfGlue>;

export const loader: Loader<OprfGlue> = /* @__PURE__ */ new Loader(
  'oprf',
  glue,
  () => new URL('../../wasm/oprf_bg.wasm', import.meta.url),
  () => import('#wasm/oprf'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
