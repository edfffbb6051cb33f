import { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import { INTERNAL, invalid } from '../shared/checks/arguments.ts';

const made: WeakMap<IssuerPublicKey, IssuerPublicKey> = /* @__PURE__ */ new WeakMap();

/**
 * The same key, as Privacy Pass uses it: its `request()`, `verify()` and `sizes` are those of Privacy Pass tokens, which
 * take no context and carry no holder key. Its bytes, text and id are the key's own, so call this again after reading them.
 */
export function privacyPassKey(publicKey: IssuerPublicKey): IssuerPublicKey {
  if (!(publicKey instanceof IssuerPublicKey)) throw invalid('publicKey', 'an IssuerPublicKey', publicKey);
  const key =
    made.get(publicKey) ??
    new IssuerPublicKey(INTERNAL, IssuerPublicKey.moduleOf(INTERNAL, publicKey), publicKey.toBytes(), true);
  made.set(publicKey, key).set(key, key);
  return key;
}
