/** Standard MAYO signatures of streams. The classes of `pqveil/mayo` take only whole messages. */
import type { SigningKey, VerifyingKey } from '../mayo/index.ts';
import { loader } from '../mayo/module.ts';
import { absorb } from '../runtime/hasher.ts';
import { wiping, withRandomness } from '../runtime/secret.ts';

/** Enough for the randomizer of any scheme. */
const RANDOM_BYTES = 40;

async function hash(message: AsyncIterable<Uint8Array>) {
  const wasm = await loader.load();
  let saved: Uint8Array = new Uint8Array();
  for await (const piece of message) saved = absorb(wasm, piece, saved);
  return { wasm, saved };
}

export async function signStream(key: SigningKey, message: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const { wasm, saved } = await hash(message);
  return wiping(key.toBytes(), (secret) =>
    wasm
      .call((exports) => withRandomness((fresh) => exports.sign(secret, saved, fresh, false), RANDOM_BYTES))
      .bytes(),
  );
}

export async function verifyStream(
  key: VerifyingKey,
  message: AsyncIterable<Uint8Array>,
  signature: Uint8Array,
): Promise<boolean> {
  const { wasm, saved } = await hash(message);
  return wasm.call((exports) => exports.verify(key.toBytes(), saved, signature)).flag();
}
