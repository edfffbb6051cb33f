import * as glue from '../../wasm/picnic_exports.js';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type PicnicGlue = typeof glue;

export const loader: Loader<PicnicGlue> = /* @__PURE__ */ new Loader(
  'picnic',
  glue,
  () => new URL('../../wasm/picnic_bg.wasm', import.meta.url),
  () => import('#wasm/picnic'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
