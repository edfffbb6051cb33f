/** What showing and paying share: a site's challenge, and a proof's way there. */
import { readRepeatable } from '../../credential/http/client-request.ts';
import { askSite, type Challenge, type Outcome, sendProof } from '../../credential/http/client-site.ts';
import { checkIntegrity } from '../../privacy-pass/integrity.ts';
import type { SiteRequest } from '../../privacy-pass/site-request.ts';
import { invalid } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { checkNotAborted } from '../../shared/checks/signal.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import type { AttemptRecord } from './records.ts';

/** A site that refuses this many proofs in one call will refuse the next too. */
export const MAX_REFUSALS = 8;

/** A request, and what the site last asked of it. */
export interface Visit {
  request: SiteRequest;
  challenge: Challenge;
}

export function checkInit<T extends object>(init: T): T {
  if (typeof init === 'object' && init !== null) return init;
  throw invalid('The options of fetch()', 'an object like { consent }', init);
}

/** Sends the request with no proof, and gives the site's response unless that is a challenge. */
export async function begin(
  { db }: Services,
  input: RequestInfo | URL,
  init: RequestInit,
): Promise<Visit | Response> {
  db.closed.throwIfAborted();
  const request = await readRepeatable(input, init).catch((cause: unknown) => {
    checkNotAborted(init.signal);
    throw new PqveilError('invalid-argument', `The request is not one that fetch takes: ${cause}`, { cause });
  });
  const asked = await askSite({ request, fetch });
  return 'response' in asked ? finish(request, asked.response) : asked;
}

/** The last response, once it has passed the caller's `integrity`, which a challenge would have failed. */
export async function finish(request: SiteRequest, response: Response): Promise<Response> {
  await checkIntegrity(response, request.base.integrity);
  return response;
}

export function expectKind({ kind }: Challenge, expected: Challenge['kind']): void {
  if (kind === expected) return;
  const [wanted, call] = kind === 'spend' ? ['a payment', 'credits.fetch()'] : ['a card', 'cards.fetch()'];
  throw new PqveilError('wrong-kind', `This route asks for ${wanted}. Call ${call}.`);
}

/** What an equal request left unfinished, even before a reload. */
export async function earlierAttempt(
  tx: Transaction,
  { requestDigest }: Challenge,
): Promise<AttemptRecord | undefined> {
  const attempt = await tx.get('attempts', requestDigest);
  return attempt && attempt.endsAt > Date.now() ? attempt : undefined;
}

export async function storeAttempt(tx: Transaction, attempt: AttemptRecord): Promise<void> {
  await tx.deleteEnded('attempts', Date.now());
  tx.put('attempts', attempt);
}

/** Sends a proof that has been stored, and has `note` store what the site said, if it said anything. */
export async function deliver(
  { request }: Visit,
  proof: Uint8Array,
  note: (answer: Exclude<Outcome, { outcome: 'unknown' }>) => Promise<unknown>,
): Promise<Outcome> {
  const answer = await sendProof({ request, proof, fetch });
  if (answer.outcome === 'refused') await note(answer);
  // The response has been paid for, so the caller gets it. What is stored already lets a later call recover.
  else if (answer.outcome !== 'unknown') await note(answer).catch(() => {});
  return answer;
}
