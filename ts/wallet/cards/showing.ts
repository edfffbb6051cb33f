/** Answering a guard's challenge with a card. */
import type { Challenge, Outcome } from '../../credential/http/client-site.ts';
import { HOUR_MS } from '../../credential/http/epoch.ts';
import { isSafe } from '../../privacy-pass/site-request.ts';
import { optionalString } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { cancelBody } from '../../shared/http/http.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import { assess, type Choice } from './choice.ts';
import { Consent } from './consent.ts';
import { exhausted, isOfAllowance, pickCounter, readCounters, takeCounter, unused } from './counters.ts';
import { logAnswer, logShown } from './history.ts';
import { cardById, describeCard, newestCards, secretsOf } from './issuance.ts';
import { acceptedKeys, pinned } from './pins.ts';
import type { AttemptRecord, CardRecord, CountersRecord } from './records.ts';
import type { ShowingInit } from './types.ts';
import {
  begin,
  checkInit,
  deliver,
  earlierAttempt,
  expectKind,
  finish,
  MAX_REFUSALS,
  storeAttempt,
  type Visit,
} from './visit.ts';

/** For this long, an equal request counts as a retry and takes no second counter. The site can link the two. */
const RETRY_MS = HOUR_MS;

interface Plan extends Choice<CardRecord> {
  counters?: CountersRecord;
  /** Whether an unfinished attempt at this request holds a counter already. */
  isRetry: boolean;
}

/** An unanswered proof outlasts its epoch, or a reply lost just before midnight would post twice. A counter does not. */
async function unfinished(tx: Transaction, challenge: Challenge, counters: CountersRecord) {
  const attempt = await earlierAttempt(tx, challenge);
  const isOfUse = attempt?.proof ? isOfAllowance(attempt.source, counters) : attempt?.source === counters.id;
  return isOfUse ? attempt : undefined;
}

async function plan(services: Services, challenge: Challenge, cardId: string | undefined): Promise<Plan> {
  expectKind(challenge, 'showing');
  const { issuer } = challenge;
  const { keys, cards } = await services.db.read(async (tx) => {
    const keys = acceptedKeys(await pinned(tx, 'card', issuer), challenge.keyIds);
    const offered = cardId === undefined ? await newestCards(tx) : [await cardById(tx, cardId)];
    const usable = offered.filter(({ keyId }) => keys.has(keyId));
    // Only one secret's cards are tried, since falling back on another's would change the user's pseudonym.
    const [secret] = await secretsOf(tx, issuer, usable);
    return { keys, cards: usable.filter(({ secretId }) => secretId === secret?.id) };
  });
  const choice = await assess(services, challenge, keys, cards);
  const { held, rateLimit } = choice;
  if (!held) {
    const message = `This wallet has no card of "${issuer}" under a key that the site takes. Call cards.get().`;
    return { ...choice, obstacle: new PqveilError('no-credential', message), isRetry: false };
  }
  if (!rateLimit) return { ...choice, isRetry: false };
  return services.db.read(async (tx) => {
    const counters = await readCounters(tx, held.secretId, rateLimit);
    const isRetry = (await unfinished(tx, challenge, counters)) !== undefined;
    const isUsedUp = !isRetry && unused(counters).length === 0;
    return {
      ...choice,
      counters,
      isRetry,
      obstacle: choice.obstacle ?? (isUsedUp ? exhausted(counters) : undefined),
    };
  });
}

function prove({ worker }: Services, challenge: Challenge, { key, held }: Plan, counter?: number) {
  return worker.call('credential', 'show', key.text, challenge, (held as CardRecord).state, counter);
}

async function showFreely(services: Services, visit: Visit, planned: Plan): Promise<Outcome> {
  const made = await prove(services, visit.challenge, planned);
  const entry = await services.db.write((tx) => logShown(tx, visit.challenge, planned, made));
  return deliver(visit, made.proof, (answer) => services.db.write((tx) => logAnswer(tx, entry, answer)));
}

/** A proof whose counter has been stored as used: the unanswered one, or else a new one. */
async function countedAttempt(
  services: Services,
  challenge: Challenge,
  planned: Plan,
  seen: CountersRecord,
): Promise<AttemptRecord> {
  const { db } = services;
  const earlier = planned.isRetry ? await db.read((tx) => unfinished(tx, challenge, seen)) : undefined;
  if (earlier?.proof) return earlier;
  for (;;) {
    const counter =
      earlier?.counter ?? pickCounter(await db.read((tx) => readCounters(tx, seen.secretId, seen)));
    const made = await prove(services, challenge, planned, counter);
    const stored = await db.write(async (tx) => {
      // Another tab may have taken it meanwhile. This proof then never leaves.
      if (!earlier && !(await takeCounter(tx, seen, counter))) return undefined;
      const attempt = {
        requestDigest: challenge.requestDigest,
        source: seen.id,
        proof: made.proof,
        counter,
        entry: await logShown(tx, challenge, planned, made),
        endsAt: earlier?.endsAt ?? Date.now() + RETRY_MS,
      };
      await storeAttempt(tx, attempt);
      return attempt;
    });
    if (stored) return stored;
  }
}

function showCounted(
  services: Services,
  visit: Visit,
  planned: Plan,
  counters: CountersRecord,
): Promise<Outcome> {
  const { db } = services;
  const { requestDigest } = visit.challenge;
  // Otherwise an equal request in another tab would take this one's proof for a lost one.
  return db.exclusively(`request/${requestDigest}`, visit.request.signal, async () => {
    const attempt = await countedAttempt(services, visit.challenge, planned, counters);
    return deliver(visit, attempt.proof as Uint8Array, (answer) =>
      db.write((tx) => {
        const keepsCounter = answer.outcome === 'refused' && answer.error.code !== 'already-spent';
        if (keepsCounter) tx.put('attempts', { ...attempt, proof: undefined });
        else tx.delete('attempts', requestDigest);
        return logAnswer(tx, attempt.entry, answer);
      }),
    );
  });
}

export async function fetchWithCard(
  services: Services,
  input: RequestInfo | URL,
  options: ShowingInit,
): Promise<Response> {
  const { consent: ask, card, ...init } = checkInit(options);
  const consent = new Consent(ask);
  const cardId = optionalString('card', card);
  const visit = await begin(services, input, init);
  if (visit instanceof Response) return visit;
  for (let tries = 1; ; tries++) {
    const { challenge, request } = visit;
    const planned = await plan(services, challenge, cardId);
    const { held, counters, learns, obstacle } = planned;
    const question = {
      origin: challenge.origin,
      issuer: challenge.issuer,
      learns,
      isRetry: planned.isRetry || tries > 1,
      obstacle,
      card: held && describeCard(held),
      left: counters && unused(counters).length,
      signal: request.signal,
    };
    await consent.require(challenge, question, held?.secretId);
    const answer = await (counters
      ? showCounted(services, visit, planned, counters)
      : showFreely(services, visit, planned));
    if (answer.outcome !== 'refused') {
      // A browser resends a request whose connection drops. Reading again costs nothing here, so the caller gets the page.
      const isWorthRepeating = answer.outcome === 'repeated' && !counters && isSafe(request) && tries === 1;
      if (!isWorthRepeating) return finish(request, answer.response);
      cancelBody(answer.response);
      continue;
    }
    if (tries === MAX_REFUSALS) throw answer.error;
    // The next counter is a second showing. A site that got those unasked could count how many were left.
    if (answer.error.code === 'already-spent') consent.withdraw();
    visit.challenge = answer.challenge;
  }
}
