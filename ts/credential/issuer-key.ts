import {
  type BytesOrString,
  encoding,
  INTERNAL,
  named,
  optionalInput,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { SecretKey } from '../shared/keys/keys.ts';
import { fromHex } from '../shared/modules/bytes.ts';
import { isDigest } from './checks.ts';
import { type FullGlue, type FullInstance, fullLoader } from './full-module.ts';
import { IssuerPublicKey } from './issuer-public-key.ts';
import { coreOf } from './key-core.ts';
import { readKeyBytes, readKeyText } from './public-key.ts';
import type { EncodedSchema } from './schema.ts';
import { generateKey, publicKeyOf } from './secret-key.ts';
import type { AttributesIn, CredentialScheme, KeyOptions, Schema } from './types.ts';
import { withValues } from './values.ts';

const make = <S extends Schema>(wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) =>
  new IssuerKey<S>(INTERNAL, wasm, bytes, expected);

/** The secret key of an issuer of credentials. */
export class IssuerKey<S extends Schema = Schema> extends SecretKey<FullGlue> {
  /** What holders and verifiers need. */
  readonly publicKey: IssuerPublicKey<S>;
  /** The scheme of everything that is issued under it. */
  readonly scheme: CredentialScheme;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) {
    const publicKey = publicKeyOf(
      guard,
      wasm,
      bytes,
      (key) => new IssuerPublicKey<S>(guard, wasm, key, expected),
    );
    super('IssuerKey', wasm, bytes);
    this.publicKey = publicKey;
    this.scheme = publicKey.scheme;
  }

  /**
   * Makes a key. `name` is the issuer's host name: keys that share it give a holder the same id and tags. The default
   * scheme is `uov-fast`.
   */
  static async generate<const S extends Schema>(options: {
    name: string;
    schema: S;
    scheme?: CredentialScheme | undefined;
  }): Promise<IssuerKey<S>> {
    const {
      name,
      schema,
      scheme = 'uov-fast',
    } = named('IssuerKey.generate()', options, ['name', 'schema', 'scheme']);
    return generateKey(scheme, name, schema, make<S>);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes<const S extends Schema = Schema>(
    bytes: Uint8Array,
    options: KeyOptions<S> = {},
  ): Promise<IssuerKey<S>> {
    return readKeyBytes(fullLoader, bytes, options, make<S>);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText<const S extends Schema = Schema>(
    text: string,
    options: KeyOptions<S> = {},
  ): Promise<IssuerKey<S>> {
    return readKeyText(fullLoader, 'secret', text, options, make<S>);
  }

  /**
   * Answers a request that proves these `attributes`, `holderId` and `context`, and throws `invalid-request` at any
   * other. Take `holderId` from your records of the person: each new id that you accept has new pseudonyms and limits.
   */
  issue(
    request: Uint8Array,
    options: { attributes: AttributesIn<S>; holderId: string; context?: BytesOrString | undefined },
  ): Uint8Array<ArrayBuffer> {
    const { attributes, holderId } = named('issue()', options, ['attributes', 'holderId', 'context']);
    const [bytes, context] = [encoding('request', request), optionalInput('context', options.context)];
    if (!isDigest(string('holderId', holderId))) {
      const message =
        'holderId must be 64 lower-case hexadecimal digits, as publicKey.holderId() gives them.';
      throw new PqveilError('invalid-argument', message);
    }
    return withValues(coreOf(this.publicKey).attributes, attributes, (values) =>
      this.call((exports, key) => exports.issue(key, bytes, values, context, fromHex(holderId))),
    );
  }
}
