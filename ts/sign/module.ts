import * as glue from '../../wasm/sign_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type SignGlue = typeof glue;
export type SignInstance = Instance<SignGlue>;

export const loader: Loader<SignGlue> = /* @__PURE__ */ new Loader(
  'sign',
  glue,
  () => new URL('../../wasm/sign_bg.wasm', import.meta.url),
  () => import('#wasm/sign'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
