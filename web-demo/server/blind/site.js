import { Hono } from 'hono';
import { isValidNote, MAX_NOTE_LENGTH, MESSAGE_BYTES, noteContext } from '../../shared/blind.js';
import { timed } from '../../shared/timed.js';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.js';
import { Recent } from '../recent.js';
import { Refusal } from '../refusal.js';
import { checkExpectedKey } from './expected-key.js';

const MAX_BODY_BYTES = 32 * 1024;

const REFUSALS = /** @type {const} */ ({
  'invalid-token': [403, 'The token is not valid for this message and note.'],
  'already-spent': [409, 'This credential was already spent.'],
  'site-full': [503, 'The site cannot record any more spends, so it accepts none.'],
});

/**
 * Takes one note for each credential.
 * @param {import('pqveil/blind').IssuerPublicKey} publicKey
 * @param {import('./spent-set.js').SpentSet} spent
 */
export function createSite(publicKey, spent) {
  /** @type {Recent<import('../../shared/blind.js').SiteSighting>} */
  const seen = new Recent();

  return new Hono()
    .get('/seen', (c) => c.json(seen.entries))
    .post('/spend', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, publicKey);
      const { token, message, note } = parseSpend(body);

      const context = noteContext(note);
      const [isValid, milliseconds] = timed(() => publicKey.verify({ token, message, context }));
      // Spending before verifying would let anyone burn a message, or fill the set, with junk.
      const verdict = isValid ? spent.spend(publicKey.keyId, message) : 'invalid-token';
      seen.add({ message: message.toString('hex'), tokenBytes: token.length, note, verdict });

      if (verdict === 'accepted') return c.json({ milliseconds });
      const [status, reason] = REFUSALS[verdict];
      throw new Refusal(status, verdict, reason);
    });
}

/** @param {import('../body.js').Body} body */
function parseSpend(body) {
  const token = bytesField(body, 'token');
  const message = bytesField(body, 'message');
  const note = textField(body, 'note');
  if (message.length !== MESSAGE_BYTES) throw malformed(`"message" must be ${MESSAGE_BYTES} bytes.`);
  if (!isValidNote(note)) throw malformed(`"note" must be 1 to ${MAX_NOTE_LENGTH} characters.`);
  return { token, message, note };
}
