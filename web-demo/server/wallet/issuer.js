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
 * @param {import('pqveil/blind').IssuerKey} key
 * @param {Uint8Array} request
 */
function issue(key, request) {
  try {
    return Buffer.from(key.issue(request)).toString('base64');
  } catch (error) {
    const isCallers = error instanceof PqveilError && !['internal', 'fault-detected'].includes(error.code);
    throw isCallers ? malformed(error.message) : error;
  }
}

/**
 * Issues tokens, vouchers and tickets. A real issuer would first decide who deserves them.
 * @param {import('pqveil/blind').IssuerKey} tokenKey
 * @param {import('pqveil/blind').IssuerKey} voucherKey
 * @param {import('pqveil/blind').IssuerKey} ticketKey
 */
export function createIssuerApi(tokenKey, voucherKey, ticketKey) {
  /** @type {Recent<import('../../shared/wallet.js').IssuerSighting>} */
  const seen = new Recent();
  /** @type {ForgetfulMap<string>} The name given with each ticket's request, by request id. */
  const buyers = new ForgetfulMap();

  const privacyPass = createIssuer({
    keys: [{ key: tokenKey }],
    requestPath: '/api/wallet/issuer/tokens',
    directoryMaxAge: 0,
    authorize({ requestIds }) {
      seen.add({ noun: 'token', requestIds });
      return true;
    },
  });

  const keys = {
    token: tokenKey.publicKey.toText(),
    voucher: voucherKey.publicKey.toText(),
    ticket: ticketKey.publicKey.toText(),
  };
  return new Hono()
    .get('/.well-known/private-token-issuer-directory', (c) => privacyPass(c.req.raw))
    .post('/issuer/tokens', (c) => privacyPass(c.req.raw))
    .get('/issuer/keys', (c) => c.json(keys))
    .get('/issuer/seen', (c) => c.json(seen.entries))
    .get('/issuer/buyers/:requestId', (c) => c.json({ name: buyers.get(c.req.param('requestId')) }))
    .post('/issuer/vouchers', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, voucherKey.publicKey);
      const request = bytesField(body, 'request');
      const response = issue(voucherKey, request);
      seen.add({ noun: 'voucher', requestIds: [voucherKey.publicKey.requestId(request)] });
      return c.json({ response });
    })
    .post('/issuer/tickets', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, ticketKey.publicKey);
      const request = bytesField(body, 'request');
      const name = textField(body, 'name');
      if (!isValidText(name)) throw malformed(`"name" must be 1 to ${MAX_TEXT_LENGTH} characters.`);

      const response = issue(ticketKey, request);
      const requestId = ticketKey.publicKey.requestId(request);
      // A repeated request must not move the blame to another name.
      if (!buyers.has(requestId)) buyers.set(requestId, name);
      seen.add({ noun: 'ticket', requestIds: [requestId], name });
      return c.json({ response });
    });
}
