import {
  type BytesOrString,
  candidate,
  encoding,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { fromHex } from '../shared/modules/bytes.ts';
import { isDigest } from './checks.ts';
import { PendingCredential } from './credential.ts';
import { type HolderSecret, withSecret } from './holder-secret.ts';
import { HolderState } from './holder-state.ts';
import { coreOf } from './key-core.ts';
import { type CredentialGlue, type CredentialInstance, loader } from './module.ts';
import { checkPolicy } from './policy.ts';
import { readKeyBytes, readKeyText, SchemaPublicKey } from './public-key.ts';
import type { Attribute, EncodedSchema } from './schema.ts';
import type { AttributesIn, CredentialScheme, KeyOptions, Policy, Schema } from './types.ts';
import { withValues } from './values.ts';

/** A showing as it arrived, with what the verifier asked for. */
export interface ShowingToVerify<S extends Schema = Schema> {
  /** What `show()` gave. */
  token: Uint8Array;
  /** The verifier's own policy. Never take it from the holder. */
  policy: Policy<S>;
  /** What `show()` gave. It may be left out if the policy discloses nothing. */
  disclosed?: Partial<AttributesIn<S>> | undefined;
  /** What `show()` gave. */
  tag?: string | undefined;
  /** What `show()` was given. */
  context?: BytesOrString | undefined;
}

const make = <S extends Schema>(wasm: CredentialInstance, bytes: Uint8Array, expected?: EncodedSchema) =>
  new IssuerPublicKey<S>(INTERNAL, wasm, bytes, expected);

/** The public key of an issuer of credentials. Holders request with it, and verifiers check showings. */
export class IssuerPublicKey<S extends Schema = Schema> extends SchemaPublicKey<
  CredentialGlue,
  CredentialScheme
> {
  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: CredentialInstance, bytes: Uint8Array, expected?: EncodedSchema) {
    super(guard, wasm, bytes, false, expected);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes<const S extends Schema = Schema>(
    bytes: Uint8Array,
    options: KeyOptions<S> = {},
  ): Promise<IssuerPublicKey<S>> {
    return readKeyBytes(loader, bytes, options, make<S>);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText<const S extends Schema = Schema>(
    text: string,
    options: KeyOptions<S> = {},
  ): Promise<IssuerPublicKey<S>> {
    return readKeyText(loader, 'public', text, options, make<S>);
  }

  /** Starts a credential on the `attributes` that the issuer has named. `secret` serves this issuer's name from now on. */
  request(options: {
    secret: HolderSecret;
    attributes: AttributesIn<S>;
    context?: BytesOrString | undefined;
  }): PendingCredential<S> {
    const { secret, attributes } = named('request()', options, ['secret', 'attributes', 'context']);
    const context = optionalInput('context', options.context);
    const core = coreOf(this);
    const holding = withValues(core.attributes, attributes, (values) =>
      withSecret(secret, this.name, (bytes) =>
        this.call((exports, key) =>
          withHedgedRandomness((seed) => exports.request(key, bytes, values, context, seed)),
        ),
      ),
    );
    return new PendingCredential(INTERNAL, new HolderState(core, holding));
  }

  /** The holder id that a request claims, as 64 hexadecimal digits. Only `issue()` verifies it. */
  holderId(request: Uint8Array): string {
    const bytes = encoding('request', request);
    return this.call((exports, key) => exports.holder_id(key, bytes));
  }

  /**
   * Whether `token` shows a credential that meets `policy`, with exactly these `disclosed` values and this `tag`. It does
   * not know which tokens or tags have been seen before.
   */
  verify(options: ShowingToVerify<S>): boolean {
    const { tag } = named('verify()', options, ['token', 'policy', 'disclosed', 'tag', 'context']);
    const policy = checkPolicy(coreOf(this), options.policy);
    const [token, context] = [candidate('token', options.token), optionalInput('context', options.context)];
    const disclosed = disclosedBytes(policy.disclosed, options.disclosed);
    if (!disclosed || !(tag === undefined || isDigest(tag))) return false;
    return this.call((exports, key) =>
      exports.verify(key, policy.bytes, token, disclosed, fromHex(tag ?? ''), context),
    );
  }
}

/** The holder sends these, so values that do not fit are an invalid showing, and not the caller's mistake. */
export function disclosedBytes(attributes: readonly Attribute[], values: unknown): Uint8Array | undefined {
  try {
    return withValues(attributes, values, (bytes) => bytes.slice());
  } catch (error) {
    if (error instanceof PqveilError) return undefined;
    throw error;
  }
}
