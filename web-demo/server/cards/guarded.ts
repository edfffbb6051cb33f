import { Hono } from 'hono';
import { describePolicy, type IssuerPublicKey, type Records } from 'pqveil/credential';
import { type CredentialGuardOptions, createCredentialGuard, type Shown } from 'pqveil/credential/http';
import { protect } from 'pqveil/hono';
import type { Answer, Fact } from '../../shared/cards.ts';
import { Answers, requestId } from '../answers.ts';
import { type Body, limitBody, readBody } from '../body.ts';
import type { Database } from '../data-folder.ts';
import type { Schema } from './issuer.ts';

export interface Site {
  origin: string;
  publicKey: IssuerPublicKey<Schema>;
  records: Records;
  db: Database;
}

interface Steps {
  policy: CredentialGuardOptions<Schema>['policy'];
  /** Throws for a request that the site refuses, which then uses up no allowance. */
  check?(body: Body): void;
  /** Stores what the request asks for, and adds to the answer. */
  act?(done: { answer: Answer; body: Body; shown: Shown<Schema> }): Answer;
}

const MAX_BODY_BYTES = 4096;

/** All that a showing told the site, from what the guard verified. */
function learnedFrom({ publicKey }: Site, { policy, disclosed, pseudonym, tag }: Shown<Schema>): Fact[] {
  const values: Record<string, unknown> = disclosed;
  return describePolicy({ publicKey, policy }).map(({ kind, attribute = '', text }) => {
    if (kind === 'disclosed') return { text, value: String(values[attribute]) };
    if (kind === 'pseudonym') return { text, value: pseudonym };
    return { text, value: kind === 'rate-limit' ? tag : undefined };
  });
}

/**
 * A route that acts once for each `id` that comes with a valid showing. A visitor whose reply was lost gets the first
 * answer by that id: from the route itself, or from `/answer`, which never acts.
 */
export function guardedRoute(
  site: Site,
  name: string,
  { policy, check, act = ({ answer }) => answer }: Steps,
) {
  const { origin, publicKey, records, db } = site;
  const answers = new Answers<Answer>(db, name);
  const guard = createCredentialGuard({ origin, keys: [{ publicKey }], records, policy });
  const api = new Hono<{ Variables: { pqveil: Shown<Schema> } }>()
    .basePath(`/${name}`)
    .use(limitBody(MAX_BODY_BYTES))
    .post('/answer', answers.lookUp)
    .post(
      '/',
      answers.repeat(),
      async (c, next) => {
        check?.(await readBody(c));
        await next();
      },
      protect(guard),
      async (c) => {
        const [body, shown] = [await readBody(c), c.var.pqveil];
        const answer = { at: Date.now(), learned: learnedFrom(site, shown) };
        return c.json(answers.once(requestId(body.id), () => act({ answer, body, shown })));
      },
    );
  return { api, answers };
}
