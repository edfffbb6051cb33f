import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.ts';
import { type PartyOptions, PartyServers } from './servers.ts';

const MAX_BODY_BYTES = 4096;
/** What comes before a compressed secp256k1 point in a SubjectPublicKeyInfo. */
const SPKI_PREFIX = Buffer.from('3036301006072a8648ce3d020106052b8104000a032200', 'hex');

function originsOf(c: Context): string[] {
  const { port } = new URL(c.req.url);
  return ['127.0.0.1', 'localhost'].map((host) => new URL(`http://${host}:${port}`).origin);
}

function publicKeyOf(point: Buffer): KeyObject {
  // Node ignores whatever follows the key.
  if (point.length !== 33) throw malformed('"publicKey" must be 33 bytes.');
  try {
    return createPublicKey({ key: Buffer.concat([SPKI_PREFIX, point]), format: 'der', type: 'spki' });
  } catch {
    throw malformed('"publicKey" must be a compressed point of secp256k1.');
  }
}

/** Runs the two servers, and checks signatures as any outsider would. It sees no share and no credential. */
export async function createThresholdApi(options: PartyOptions) {
  const servers = new PartyServers(options);
  return new Hono()
    .use(limitBody(MAX_BODY_BYTES))
    .post('/servers', async (c) => {
      const { action } = await readBody(c);
      if (action === 'list') return c.json(await servers.list(originsOf(c)));
      if (action === 'start') return c.json(await servers.revive(originsOf(c)));
      if (action === 'stop') return c.json(await servers.stopLast());
      throw malformed('"action" must be "list", "start" or "stop".');
    })
    .post('/verify', async (c) => {
      const body = await readBody(c);
      const [message, signature] = [Buffer.from(textField(body, 'message')), bytesField(body, 'signature')];
      if (signature.length !== 64) throw malformed('"signature" must be 64 bytes.');
      const key = publicKeyOf(bytesField(body, 'publicKey'));
      return c.json({ isValid: verify('sha256', message, { key, dsaEncoding: 'ieee-p1363' }, signature) });
    });
}
