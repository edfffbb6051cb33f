import { IssuerKey } from 'pqveil/blind';
import { privacyPassKey } from 'pqveil/privacy-pass';

export const SCHEMES = ['mayo1-fast', 'mayo1-balanced', 'mayo1-short', 'uov-fast'];
/** The kinds of one-more token. */
export const KINDS = ['holder-key', 'traceable', 'privacy-pass'];
/** What ends a level-1 token with a holder key. */
export const [HOLDER_KEY_BYTES, HOLDER_SIGNATURE_BYTES] = [1456, 464];
/** A request's header and its hint of the key. The target follows. */
export const TARGET_START = 11;

/** The form of a key that requests and verifies this kind of token. */
export const keyForKind = (publicKey, kind) =>
  kind === 'privacy-pass' ? privacyPassKey(publicKey) : publicKey;

/** A key, and one credential on `message` with the steps that led to it. */
export async function issued({ scheme, kind, message = 'message', issuer } = {}) {
  issuer ??= await IssuerKey.generate({ scheme, tracing: kind === 'traceable' });
  const publicKey = keyForKind(issuer.publicKey, kind);
  const pending = publicKey.request({ message, tracing: publicKey.tokenKind === 'traceable' });
  const waiting = pending.toBytes();
  const response = issuer.issue(pending.request);
  return { issuer, publicKey, message, pending, waiting, response, credential: pending.finalize(response) };
}
