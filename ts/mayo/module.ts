import * as glue from '../../wasm/mayo_exports.js';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type MayoGlue = typeof glue;

export const loader: Loader<MayoGlue> = /* @__PURE__ */ new Loader(
  'mayo',
  glue,
  () => new URL('../../wasm/mayo_bg.wasm', import.meta.url),
  () => import('#wasm/mayo'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
