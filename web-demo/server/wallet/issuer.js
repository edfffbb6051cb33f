import { Hono } from 'hono';
import { PqveilError } from 'pqveil/blind';
import { createIssuer } from 'pqveil/privacy-pass';
import { isValidText, MAX_TEXT_LENGTH } from '../../shared/wallet.js';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.js';
import { ForgetfulMap } from '../forgetful-map.js';
import { Recent } from '../recent.js';
import { checkExpectedKey } from './expected-key.js';

const MAX_BODY_BYTES = 2048;

/**
 * Issues tokens and tickets. A real issuer would first decide who deserves them.
 * @param {import('pqveil/blind').IssuerKey} tokenKey
 * @param {import('pqveil/blind').IssuerKey} ticketKey
 */
export function createIssuerApi(tokenKey, ticketKey) {
  /** @type {Recent<import('../../shared/wallet.js').IssuerSighting>} */
  const seen = new Recent();
  /** @type {ForgetfulMap<string>} The name given with each ticket's request, by request id. */
  const buyers = new ForgetfulMap();

  const privacyPass = createIssuer({
    keys: [{ key: tokenKey }],
    requestPath: '/api/wallet/issuer/tokens',
    directoryMaxAge: 0,
    authorize({ requestIds }) {
      seen.add({ requestIds });
      return true;
    },
  });

  /** @param {Uint8Array} request */
  function issueTicket(request) {
    try {
      return ticketKey.issue(request);
    } catch (error) {
      throw error instanceof PqveilError && error.code !== 'internal' ? malformed(error.message) : error;
    }
  }

  const keys = { token: tokenKey.publicKey.toText(), ticket: ticketKey.publicKey.toText() };
  return new Hono()
    .get('/.well-known/private-token-issuer-directory', (c) => privacyPass(c.req.raw))
    .post('/issuer/tokens', (c) => privacyPass(c.req.raw))
    .get('/issuer/keys', (c) => c.json(keys))
    .get('/issuer/seen', (c) => c.json(seen.entries))
    .get('/issuer/buyers/:requestId', (c) => c.json({ name: buyers.get(c.req.param('requestId')) }))
    .post('/issuer/tickets', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, ticketKey.publicKey);
      const request = bytesField(body, 'request');
      const name = textField(body, 'name');
      if (!isValidText(name)) throw malformed(`"name" must be 1 to ${MAX_TEXT_LENGTH} characters.`);

      const response = issueTicket(request);
      const requestId = ticketKey.publicKey.requestId(request);
      // A repeated request must not move the blame to another name.
      if (!buyers.has(requestId)) buyers.set(requestId, name);
      seen.add({ requestIds: [requestId], name });
      return c.json({ response: Buffer.from(response).toString('base64') });
    });
}
