import { Hono } from 'hono';
import { PqveilError } from 'pqveil/blind';
import { timed } from '../../shared/timed.js';
import { bytesField, limitBody, malformed, readBody } from '../body.js';
import { Recent } from '../recent.js';
import { checkExpectedKey } from './expected-key.js';

const MAX_BODY_BYTES = 1024;

/**
 * Signs blinded requests. A real issuer would first decide who deserves a credential.
 * @param {import('pqveil/blind').IssuerKey} key
 */
export function createIssuer(key) {
  const { publicKey } = key;
  /** @type {Recent<import('../../shared/blind.js').IssuerSighting>} */
  const seen = new Recent();

  /** @param {Uint8Array} request */
  function issue(request) {
    try {
      return key.issue(request);
    } catch (error) {
      throw error instanceof PqveilError && error.code !== 'internal' ? malformed(error.message) : error;
    }
  }

  return new Hono()
    .get('/key', (c) => c.json({ publicKey: publicKey.toText() }))
    .get('/seen', (c) => c.json(seen.entries))
    .post('/issue', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, publicKey);
      const request = bytesField(body, 'request');

      const [response, milliseconds] = timed(() => issue(request));
      seen.add({ requestId: publicKey.requestId(request), requestBytes: request.length });
      return c.json({ response: Buffer.from(response).toString('base64'), milliseconds });
    });
}
