import { INTERNAL, invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../shared/keys/keys.ts';
import { modeName, type OprfMode } from './inputs.ts';
import { loader, type OprfGlue, type OprfInstance } from './module.ts';

const make = (wasm: OprfInstance, bytes: Uint8Array): OprfPublicKey =>
  new OprfPublicKey(INTERNAL, wasm, bytes);

/** What a client checks a `gold` server's answers against. Pin it: one that the server supplies with them proves nothing. */
export class OprfPublicKey extends PublicKey<OprfGlue, 'gold'> {
  /** Only this mode has public keys. */
  readonly mode = 'gold';

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<OprfPublicKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<OprfPublicKey> {
    return keyFromText(loader, 'public', text, make);
  }
}

/** The mode that a client's options select. It is `gold` exactly if they have a public key. */
export function selectedMode(mode: OprfMode | undefined, publicKey: OprfPublicKey | undefined): OprfMode {
  if (publicKey !== undefined && !(publicKey instanceof OprfPublicKey))
    throw invalid('publicKey', 'an OprfPublicKey, such as OprfPublicKey.fromText() gives', publicKey);
  const selected = modeName(mode === undefined ? publicKey?.mode : mode);
  if ((selected === 'gold') === (publicKey !== undefined)) return selected;
  throw new PqveilError(
    'invalid-argument',
    publicKey
      ? 'A publicKey selects mode gold, and no other mode can check one. Leave mode out.'
      : "Mode gold checks the server's answers against its public key. Pass publicKey.",
  );
}
