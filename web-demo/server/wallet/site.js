import { Hono } from 'hono';
import { createOrigin } from 'pqveil/privacy-pass';
import { ISSUERS, isValidText, MAX_TEXT_LENGTH, ORIGIN_NAMES } from '../../shared/wallet.js';
import { limitBody, malformed } from '../body.js';
import { Recent } from '../recent.js';

const MAX_BODY_BYTES = 32 * 1024;

/**
 * Takes one note for each Privacy Pass token.
 * @param {import('pqveil/blind').IssuerPublicKey} publicKey
 * @param {import('./spent-set.js').SpentSet} spent
 */
export function createSite(publicKey, spent) {
  /** @type {Recent<import('../../shared/wallet.js').SiteSighting>} */
  const seen = new Recent();

  /**
   * Only the log needs an origin for each note. Without one, a single origin would serve every request.
   * @param {string} note
   */
  function originFor(note) {
    return createOrigin({
      issuerName: ISSUERS.token,
      originNames: ORIGIN_NAMES,
      keys: [{ publicKey }],
      spentTokens: {
        claim(token) {
          const isAccepted = spent.claim(token);
          seen.add({ nonce: Buffer.from(token.nonce).toString('hex'), note, isAccepted });
          return isAccepted;
        },
      },
      onError: (error) => console.error(String(error)),
    });
  }

  return new Hono()
    .get('/seen', (c) => c.json(seen.entries))
    .post('/notes', limitBody(MAX_BODY_BYTES), async (c) => {
      // The note is in the address, so that a bad one is refused before its token is spent.
      const note = c.req.query('note') ?? '';
      if (!isValidText(note)) throw malformed(`"note" must be 1 to ${MAX_TEXT_LENGTH} characters.`);
      const redemption = await originFor(note).redeem(c.req.raw);
      return redemption.ok ? redemption.respond(c.json({})) : redemption.response;
    });
}
