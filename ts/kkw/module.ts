import * as glue from '../../wasm/kkw_exports.js';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type KkwGlue = typeof glue;

export const loader: Loader<KkwGlue> = /* @__PURE__ */ new Loader(
  'kkw',
  glue,
  () => new URL('../../wasm/kkw_bg.wasm', import.meta.url),
  () => import('#wasm/kkw'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
