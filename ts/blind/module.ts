import { createGlue } from '../../wasm/blind_glue.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type BlindGlue = ReturnType<typeof createGlue>;
export type BlindInstance = Instance<BlindGlue>;

export const loader: Loader<BlindGlue> = /* @__PURE__ */ new Loader(
  'blind',
  /* @__PURE__ */ createGlue('blind'),
  () => new URL('../../wasm/blind_bg.wasm', import.meta.url),
  () => import('#wasm/blind'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
