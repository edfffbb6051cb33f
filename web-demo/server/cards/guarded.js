import { Hono } from 'hono';
import { describePolicy } from 'pqveil/credential';
import { limitBody, malformed, readBody, textField } from '../body.js';

/** @typedef {import('./parties.js').Parties} Parties */
/** @typedef {import('./site-data.js').SiteData} SiteData */
/** @typedef {import('../body.js').Body} Body */
/** @typedef {import('../../shared/cards.js').Answer} Answer */
/** @typedef {import('pqveil/credential/http').Shown<import('./issuer.js').Schema>} Shown */

/** A showing has about 15 kB. */
const MAX_BODY_BYTES = 32 * 1024;

/** @param {Body} body */
function readId(body) {
  const id = textField(body, 'id');
  if (!/^[\da-f-]{36}$/.test(id)) throw malformed('"id" must be a random UUID.');
  return id;
}

/**
 * All that a showing told the site, from what the guard verified.
 * @param {Parties['publicKey']} publicKey
 * @param {Shown} shown
 */
function learnedFrom(publicKey, { policy, disclosed, pseudonym, tag }) {
  /** @type {Record<string, unknown>} */
  const values = disclosed;
  return describePolicy({ publicKey, policy }).map(({ kind, attribute = '', text }) => {
    if (kind === 'disclosed') return { text, value: String(values[attribute]) };
    if (kind === 'pseudonym') return { text, value: pseudonym };
    return { text, value: kind === 'rate-limit' ? tag : undefined };
  });
}

/**
 * A route that acts once for each `id` that comes with a valid showing. A visitor whose reply was lost gets the first
 * answer from `/answer`, by that id.
 * @template Input
 * @param {keyof Parties['guards']} name
 * @param {object} steps
 * @param {(body: Body, data: SiteData) => Input} [steps.read] Throws for a request that the site refuses.
 * @param {(done: { answer: Answer, input: Input, shown: Shown, data: SiteData }) => Answer} [steps.act]
 */
export function guardedRoute(name, { read, act = ({ answer }) => answer } = {}) {
  /** @type {Hono<{ Variables: { parties: Parties, shown: Shown } }>} */
  const app = new Hono();
  return app
    .basePath(`/${name}`)
    .use(limitBody(MAX_BODY_BYTES))
    .post('/answer', async (c) =>
      c.json(c.var.parties.data.answerTo(name, readId(await readBody(c))) ?? null),
    )
    .post(
      '/',
      async (c, next) => {
        const { guards, data } = c.var.parties;
        // The wallet first sends a request with no showing. One that is refused then uses up no allowance.
        if (c.req.header('Content-Type') === 'application/json') {
          const body = await readBody(c);
          readId(body);
          read?.(body, data);
        }
        const admission = await guards[name].check(c.req.raw);
        if (!admission.ok) return admission.response;
        c.req.raw = admission.request;
        c.set('shown', admission);
        await next();
        c.res = admission.respond(c.res);
        return undefined;
      },
      async (c) => {
        const { parties, shown } = c.var;
        const { publicKey, data } = parties;
        const body = await readBody(c);
        const input = /** @type {Input} */ (read?.(body, data));
        const answer = { at: Date.now(), learned: learnedFrom(publicKey, shown) };
        return c.json(data.answerOnce(name, readId(body), () => act({ answer, input, shown, data })));
      },
    );
}
