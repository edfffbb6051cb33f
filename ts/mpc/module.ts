import * as glue from '../../wasm/mpc_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type MpcGlue = typeof glue;
export type MpcInstance = Instance<MpcGlue>;

export const loader: Loader<MpcGlue> = /* @__PURE__ */ new Loader(
  'mpc',
  glue,
  () => new URL('../../wasm/mpc_bg.wasm', import.meta.url),
  () => import('#wasm/mpc'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
