import { Hono } from 'hono';
import { type IssuerKey, PqveilError } from 'pqveil/blind';
import { createIssuer } from 'pqveil/privacy-pass';
import { type IssuerSighting, NOUNS, type Noun } from '../../shared/wallet.ts';
import { type Body, bytesField, limitBody, malformed, readBody } from '../body.ts';
import type { Database } from '../data-folder.ts';
import { identifyVisitor, VisitorLog, type WithVisitor } from '../visitors.ts';
import { checkExpectedKey, shortText } from './fields.ts';

const PATH = '/api/wallet/issuer';
const MAX_BODY_BYTES = 2048;

const TABLES =
  'CREATE TABLE IF NOT EXISTS buyers (request TEXT PRIMARY KEY, visitor TEXT NOT NULL, name TEXT NOT NULL)';

function issue(key: IssuerKey, body: Body) {
  checkExpectedKey(body, key.publicKey);
  const request = bytesField(body, 'request');
  try {
    const response = Buffer.from(key.issue(request)).toString('base64');
    return { response, requestId: key.publicKey.requestId(request) };
  } catch (error) {
    const isCallers = error instanceof PqveilError && !['internal', 'fault-detected'].includes(error.code);
    throw isCallers ? malformed(error.message) : error;
  }
}

/**
 * Issues tokens, vouchers and tickets. A real issuer would first decide who deserves them.
 * It knows each visitor by a cookie, which the sites never get.
 */
export function createIssuerApi(db: Database, keys: Record<Noun, IssuerKey>) {
  const seen = new VisitorLog<IssuerSighting>(db.exec(TABLES), 'issuer');
  // A repeated request must not move the blame to another name.
  const addBuyer = db.prepare('INSERT OR IGNORE INTO buyers VALUES (?, ?, ?)');
  const buyerOf = db
    .prepare<string[], string>('SELECT name FROM buyers WHERE request = ? AND visitor = ?')
    .pluck();
  const visitorOf = new WeakMap<Request, string>();

  const privacyPass = createIssuer({
    keys: [{ key: keys.token }],
    requestPath: `${PATH}/tokens`,
    directoryMaxAge: 0,
    authorize({ request, requestIds }) {
      seen.add(visitorOf.get(request) as string, { noun: 'token', requestIds });
      return true;
    },
  });

  const publicKeys = Object.fromEntries(NOUNS.map((noun) => [noun, keys[noun].publicKey.toText()]));
  return new Hono<WithVisitor>()
    .get('/.well-known/private-token-issuer-directory', (c) => privacyPass(c.req.raw))
    .use('/issuer/*', identifyVisitor(PATH))
    .get('/issuer/keys', (c) => c.json(publicKeys))
    .get('/issuer/seen', (c) => c.json(seen.of(c.var.visitor)))
    .get('/issuer/buyers/:requestId', (c) =>
      c.json({ name: buyerOf.get(c.req.param('requestId'), c.var.visitor) }),
    )
    .post('/issuer/tokens', (c) => {
      visitorOf.set(c.req.raw, c.var.visitor);
      return privacyPass(c.req.raw);
    })
    .post('/issuer/vouchers', limitBody(MAX_BODY_BYTES), async (c) => {
      const { response, requestId } = issue(keys.voucher, await readBody(c));
      seen.add(c.var.visitor, { noun: 'voucher', requestIds: [requestId] });
      return c.json({ response });
    })
    .post('/issuer/tickets', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      const given = shortText(body, 'name');
      const { response, requestId } = issue(keys.ticket, body);
      addBuyer.run(requestId, c.var.visitor, given);
      const name = buyerOf.get(requestId, c.var.visitor) ?? given;
      seen.add(c.var.visitor, { noun: 'ticket', requestIds: [requestId], name });
      return c.json({ response, name });
    });
}
