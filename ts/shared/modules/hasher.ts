import { anyBytes, invalid, isBytes, utf8 } from '../checks/arguments.ts';
import type { Glue, Instance } from './instance.ts';
import type { Reply } from './reply.ts';

export interface HasherGlue extends Glue {
  absorb(saved: Uint8Array, piece: Uint8Array): Reply<Uint8Array>;
}

/** How much of a message is in the module at a time, so that its memory does not grow with the message. */
const PIECE_BYTES = 64 << 10;

/** A message of any length. */
export function messageBytes(name: string, value: unknown): Uint8Array {
  if (typeof value === 'string') return utf8(name, value);
  if (isBytes(value)) return anyBytes(name, value);
  throw invalid(name, 'a Uint8Array or a string', value);
}

/** The module's saved hasher after `bytes`, going on from `saved`. */
export function absorb(
  wasm: Instance<HasherGlue>,
  bytes: Uint8Array,
  saved: Uint8Array = new Uint8Array(),
): Uint8Array {
  let state = saved;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    state = wasm.call((exports) => exports.absorb(state, bytes.subarray(start, start + PIECE_BYTES)));
  }
  return state;
}
