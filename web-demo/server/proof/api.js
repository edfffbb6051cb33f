import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { MAX_SECRET_BYTES, proofOptions, statementOf } from '../../shared/proof.js';
import { timed } from '../../shared/timed.js';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.js';
import { ForgetfulMap } from '../forgetful-map.js';
import { Refusal } from '../refusal.js';

const MAX_BODY_BYTES = 1 << 20;

/** Checks proofs that a visitor knows a preimage. Each answers a nonce, which is good for one try. */
export async function createProofApi() {
  /** @type {ForgetfulMap<true>} */
  const nonces = new ForgetfulMap();
  return new Hono()
    .post('/nonce', (c) => {
      const nonce = randomUUID();
      nonces.set(nonce, true);
      return c.json({ nonce });
    })
    .post('/verify', limitBody(MAX_BODY_BYTES), async (c) => {
      const { length, digest, backend, nonce, proof } = parseClaim(await readBody(c));
      if (!nonces.delete(nonce)) {
        throw new Refusal(409, 'stale-nonce', 'The nonce is used or unknown. Make a new proof.');
      }
      const statement = await statementOf(length, digest);
      const [isValid, milliseconds] = timed(() =>
        statement.verify({ proof, ...proofOptions(backend, nonce) }),
      );
      if (!isValid) throw new Refusal(403, 'invalid-proof', 'The server refused the proof.');
      return c.json({ milliseconds });
    });
}

/** @param {import('../body.js').Body} body */
function parseClaim(body) {
  const { length, backend } = body;
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 1 || length > MAX_SECRET_BYTES) {
    throw malformed(`"length" must be a whole number from 1 to ${MAX_SECRET_BYTES}.`);
  }
  if (backend !== 'vole' && backend !== 'zkbpp') throw malformed('"backend" must be "vole" or "zkbpp".');
  const digest = bytesField(body, 'digest');
  if (digest.length !== 32) throw malformed('"digest" must be 32 bytes.');
  const [nonce, proof] = [textField(body, 'nonce'), bytesField(body, 'proof')];
  return /** @type {const} */ ({ length, digest, backend, nonce, proof });
}
