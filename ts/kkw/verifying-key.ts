import { type BytesOrString, candidate, INTERNAL, named, optionalInput } from '../shared/checks/arguments.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../shared/keys/keys.ts';
import { absorb, messageBytes } from '../shared/modules/hasher.ts';
import { type KkwGlue, type KkwInstance, loader } from './module.ts';
import type { KkwScheme } from './schemes.ts';

const make = (wasm: KkwInstance, bytes: Uint8Array): VerifyingKey => new VerifyingKey(INTERNAL, wasm, bytes);

/** A public key of the experimental KKW signatures. */
export class VerifyingKey extends PublicKey<KkwGlue, KkwScheme> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return keyFromText(loader, 'public', text, make);
  }

  /** Whether this key signed `message` under `context`. */
  verify(options: {
    signature: Uint8Array;
    message: BytesOrString;
    context?: BytesOrString | undefined;
  }): boolean {
    named('verify()', options, ['signature', 'message', 'context']);
    const signature = candidate('signature', options.signature);
    const context = optionalInput('context', options.context);
    const saved = absorb(this.wasm, messageBytes('message', options.message));
    return this.call((exports, key) => exports.verify(key, saved, context, signature));
  }
}
