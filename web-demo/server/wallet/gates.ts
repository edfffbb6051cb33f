import { Hono } from 'hono';
import type { IssuerPublicKey } from 'pqveil/blind';
import { type Admitted, MESSAGE_BYTES } from '../../shared/wallet.ts';
import { type Body, bytesField, limitBody, malformed, readBody, textField } from '../body.ts';
import type { Database } from '../data-folder.ts';
import { Refusal } from '../refusal.ts';
import { checkExpectedKey } from './fields.ts';
import { GateRecords, type Showing } from './gate-records.ts';

const MAX_BODY_BYTES = 32 * 1024;

function readShowing(body: Body): Showing {
  const [token, message] = [bytesField(body, 'token'), bytesField(body, 'message')];
  if (message.length !== MESSAGE_BYTES) throw malformed(`"message" must be ${MESSAGE_BYTES} bytes.`);
  const context = textField(body, 'context');
  if (!/^[ -~]{1,200}$/.test(context)) throw malformed('"context" must be what the gate gave.');
  return { token, message, context };
}

/** An offline verifier: it knows only the credentials that it admitted itself. */
function createGate(records: GateRecords, publicKey: IssuerPublicKey) {
  /** The nonce serves as the request's id, so the same showing again gets the first answer. */
  function admit(showing: Showing): Admitted {
    const serial = publicKey.serial(showing);
    if (!serial) throw new Refusal(403, 'invalid-token', 'The issuer did not sign what was shown.');
    const first = records.find(serial);
    if (first?.context === showing.context) return { serial, isRepeat: true };
    if (first) throw new Refusal(409, 'already-spent', 'It has been used here before.');
    if (records.admit(serial, showing)) return { serial, isRepeat: false };
    throw new Refusal(409, 'unknown-nonce', 'The station has no record of asking for this. Try again.');
  }

  return new Hono()
    .use(limitBody(MAX_BODY_BYTES))
    .post('/nonce', async (c) => {
      // A wallet with another key learns so here, before it takes a credential.
      checkExpectedKey(await readBody(c), publicKey);
      return c.json({ nonce: records.newNonce() });
    })
    .post('/enter', async (c) => {
      const body = await readBody(c);
      checkExpectedKey(body, publicKey);
      return c.json(admit(readShowing(body)));
    });
}

/** A till and two gates, and at `/traces` what the gates learn of a ticket by comparing their records. */
export function createGates(
  db: Database,
  { voucher, ticket }: Record<'voucher' | 'ticket', IssuerPublicKey>,
) {
  const [north, south] = [new GateRecords(db, 'north'), new GateRecords(db, 'south')];
  return new Hono()
    .route('/till', createGate(new GateRecords(db, 'till'), voucher))
    .route('/north', createGate(north, ticket))
    .route('/south', createGate(south, ticket))
    .get('/traces/:serial', (c) => {
      const [first, second] = [north, south].map((records) => records.find(c.req.param('serial')));
      if (!first || !second) return c.json({});
      const showings = [first, second].map(({ token, context }) => ({ token, context }));
      return c.json({ requestId: ticket.trace({ message: first.message, showings }) });
    });
}
