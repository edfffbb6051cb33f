import * as glue from '../../wasm/proof_exports.js';
import type { Instance } from '../shared/modules/instance.ts';
import { type InitOptions, Loader } from '../shared/modules/loader.ts';

export type ProofGlue = typeof glue;
export type ProofInstance = Instance<ProofGlue>;

export const loader: Loader<ProofGlue> = /* @__PURE__ */ new Loader(
  'proof',
  glue,
  () => new URL('../../wasm/proof_bg.wasm', import.meta.url),
  () => import('#wasm/proof'),
);

/** Loads the WebAssembly now, from `wasm` if it is given. Most programs never need to call this. */
export function init(options: InitOptions = {}): Promise<void> {
  return loader.init(options);
}
