/** Finds the module of a key's scheme. Only the level-1 one-more schemes are in the one that always loads. */
import { createGlue } from '../../wasm/blind_glue.js';
import { encoding, string } from '../shared/checks/arguments.ts';
import type { MakeKey } from '../shared/keys/keys.ts';
import { wiping, withCopy } from '../shared/keys/secret.ts';
import { Loader } from '../shared/modules/loader.ts';
import type { Reply } from '../shared/modules/reply.ts';
import { BLIND_MODULES, rowOf } from '../shared/modules/scheme-table.ts';
import { type BlindGlue, loader } from './module.ts';

type Kind = 'secret' | 'public';

const LOADERS: Record<(typeof BLIND_MODULES)[number]['module'], Loader<BlindGlue>> = {
  blind: loader,
  'blind-high': /* @__PURE__ */ new Loader<BlindGlue>(
    'blind-high',
    /* @__PURE__ */ createGlue('blind-high'),
    () => new URL('../../wasm/blind-high_bg.wasm', import.meta.url),
    () => import('#wasm/blind-high'),
    loader,
  ),
  'blind-shake': /* @__PURE__ */ new Loader<BlindGlue>(
    'blind-shake',
    /* @__PURE__ */ createGlue('blind-shake'),
    () => new URL('../../wasm/blind-shake_bg.wasm', import.meta.url),
    () => import('#wasm/blind-shake'),
    loader,
  ),
  'blind-rain': /* @__PURE__ */ new Loader<BlindGlue>(
    'blind-rain',
    /* @__PURE__ */ createGlue('blind-rain'),
    () => new URL('../../wasm/blind-rain_bg.wasm', import.meta.url),
    () => import('#wasm/blind-rain'),
    loader,
  ),
};

export async function keyFromBytes<K>(
  kind: Kind,
  bytes: Uint8Array,
  make: MakeKey<BlindGlue, K>,
): Promise<K> {
  return withCopy(encoding('The key', bytes), async (copy) => {
    const scheme = (await loader.load()).call((exports) => exports.scheme_of(kind === 'secret', copy));
    return make(await LOADERS[rowOf(BLIND_MODULES, scheme)?.module ?? 'blind'].load(), copy);
  });
}

/** Makes a key from the encoding that an export of the first module returns. */
export async function keyFrom<K>(
  kind: Kind,
  encode: (exports: BlindGlue) => Reply<Uint8Array>,
  make: MakeKey<BlindGlue, K>,
): Promise<K> {
  return wiping((await loader.load()).call(encode), (bytes) => keyFromBytes(kind, bytes, make));
}

export async function keyFromText<K>(kind: Kind, text: string, make: MakeKey<BlindGlue, K>): Promise<K> {
  string('The key', text);
  return keyFrom(kind, (exports) => exports.key_from_text(kind === 'secret', text), make);
}
