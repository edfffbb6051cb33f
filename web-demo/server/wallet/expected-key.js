import { textField } from '../body.js';
import { Refusal } from '../refusal.js';

/**
 * Every request names the key that its wallet has pinned. The refusal offers no other in its place.
 * @param {import('../body.js').Body} body
 * @param {import('pqveil/blind').IssuerPublicKey} publicKey
 */
export function checkExpectedKey(body, publicKey) {
  if (textField(body, 'keyId') !== publicKey.keyId) {
    throw new Refusal(409, 'unknown-key', 'The server does not use the key this request names.');
  }
}
