import * as glue from '../../wasm/threshold_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type ThresholdGlue = typeof glue;
export type ThresholdInstance = Instance<ThresholdGlue>;

export const loader: Loader<ThresholdGlue> = /* @__PURE__ */ new Loader(
  'threshold',
  glue,
  () => new URL('../../wasm/threshold_bg.wasm', import.meta.url),
  () => import('#wasm/threshold'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
