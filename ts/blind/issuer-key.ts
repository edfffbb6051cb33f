import {
  type BytesOrString,
  encoding,
  flag,
  INTERNAL,
  named,
  optionalInput,
  string,
} from '../shared/checks/arguments.ts';
import { readSecretKey, SecretKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { IssuerPublicKey } from './issuer-public-key.ts';
import type { BlindGlue, BlindInstance } from './module.ts';
import { keyFrom, keyFromBytes, keyFromText } from './scheme-modules.ts';
import type { BlindScheme } from './schemes.ts';

const make = (wasm: BlindInstance, bytes: Uint8Array): IssuerKey => new IssuerKey(INTERNAL, wasm, bytes);

/** An issuer's secret key. */
export class IssuerKey extends SecretKey<BlindGlue> {
  /** What holders and verifiers need. */
  readonly publicKey: IssuerPublicKey;
  /** The scheme of everything that is issued under it. */
  readonly scheme: BlindScheme;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: BlindInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey(guard, wasm, bytes);
    super('IssuerKey', wasm, bytes);
    this.publicKey = new IssuerPublicKey(INTERNAL, wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /**
   * Makes a key. It fixes the scheme of everything that is issued under it; the default is `mayo1-fast`. With `tracing`,
   * which only the one-more schemes have, showing a credential twice names its holder to the issuer.
   */
  static async generate(
    options: { scheme?: BlindScheme | undefined; tracing?: boolean | undefined } = {},
  ): Promise<IssuerKey> {
    const { scheme = 'mayo1-fast', tracing } = named('IssuerKey.generate()', options, ['scheme', 'tracing']);
    const chosen = [string('scheme', scheme), flag('tracing', tracing)] as const;
    return keyFrom('secret', (exports) => withRandomness((seed) => exports.generate(...chosen, seed)), make);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<IssuerKey> {
    return keyFromBytes('secret', bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<IssuerKey> {
    return keyFromText('secret', text, make);
  }

  /**
   * Answers a holder's request. Each request that is answered is worth one credential, so decide first who may ask. In a
   * one-more scheme, the same request always gets the same response.
   */
  issue(
    request: Uint8Array,
    options: { metadata?: BytesOrString | undefined } = {},
  ): Uint8Array<ArrayBuffer> {
    const metadata = optionalInput('metadata', named('issue()', options, ['metadata']).metadata);
    const bytes = encoding('request', request);
    return this.call((exports, key) => withRandomness((seed) => exports.issue(key, bytes, metadata, seed)));
  }
}
