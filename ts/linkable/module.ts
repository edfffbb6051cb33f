import * as glue from '../../wasm/linkable_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type LinkableGlue = typeof glue;
export type LinkableInstance = Instance<LinkableGlue>;

export const loader: Loader<LinkableGlue> = /* @__PURE__ */ new Loader(
  'linkable',
  glue,
  () => new URL('../../wasm/linkable_bg.wasm', import.meta.url),
  () => import('#wasm/linkable'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
