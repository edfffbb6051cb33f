import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import { GATES, gateContext, MESSAGE_BYTES } from '../../shared/wallet.js';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.js';
import { ForgetfulMap } from '../forgetful-map.js';
import { Refusal } from '../refusal.js';
import { checkExpectedKey } from './expected-key.js';

/** @typedef {import('pqveil/blind').IssuerPublicKey} IssuerPublicKey */
/** @typedef {Map<string, { message: Buffer, token: Buffer, context: string }>} Admitted By serial. */

const MAX_BODY_BYTES = 32 * 1024;

/**
 * An offline verifier: it knows only the credentials that it admitted itself.
 * @param {string} name
 * @param {IssuerPublicKey} publicKey
 * @param {Admitted} admitted
 * @param {number} capacity
 */
export function createGate(name, publicKey, admitted, capacity) {
  /** @type {ForgetfulMap<true>} */
  const openContexts = new ForgetfulMap();

  return new Hono()
    .post('/nonce', limitBody(MAX_BODY_BYTES), async (c) => {
      await readBody(c);
      const nonce = randomBytes(16).toString('hex');
      openContexts.set(gateContext(name, nonce), true);
      return c.json({ nonce });
    })
    .post('/enter', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, publicKey);
      const token = bytesField(body, 'token');
      const message = bytesField(body, 'message');
      const context = textField(body, 'context');
      if (message.length !== MESSAGE_BYTES) throw malformed(`"message" must be ${MESSAGE_BYTES} bytes.`);
      if (!openContexts.has(context)) {
        throw new Refusal(409, 'unknown-nonce', 'This gate did not give that nonce, or it has been used.');
      }

      const serial = publicKey.serial({ token, message, context });
      if (!serial) throw new Refusal(403, 'invalid-token', 'The token is not valid.');
      if (admitted.has(serial))
        throw new Refusal(409, 'already-spent', 'This credential has been spent here.');
      if (admitted.size >= capacity)
        throw new Refusal(503, 'full', 'The gate cannot record more credentials.');
      openContexts.delete(context);
      admitted.set(serial, { message, token, context });
      return c.json({ serial });
    });
}

/**
 * Two gates, and at `/traces` what they learn by comparing their records afterwards.
 * @param {IssuerPublicKey} publicKey
 * @param {number} capacity
 */
export function createGates(publicKey, capacity) {
  /** @type {Record<(typeof GATES)[number], Admitted>} */
  const admitted = { north: new Map(), south: new Map() };
  /** @type {Map<string, import('../../shared/wallet.js').Trace>} */
  const traces = new Map();

  const app = new Hono();
  for (const name of GATES) app.route(`/${name}`, createGate(name, publicKey, admitted[name], capacity));
  return app.get('/traces', (c) => {
    for (const [serial, first] of admitted.north) {
      const second = admitted.south.get(serial);
      if (!second || traces.has(serial)) continue;
      const showings = [first, second].map(({ token, context }) => ({ token, context }));
      traces.set(serial, { serial, requestId: publicKey.trace({ message: first.message, showings }) });
    }
    return c.json([...traces.values()]);
  });
}
