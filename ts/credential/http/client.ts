/** A holder that keeps everything in memory. */
import { checkIntegrity } from '../../privacy-pass/integrity.ts';
import { isSafe, type SiteRequest } from '../../privacy-pass/site-request.ts';
import { checkIssuer, type TrustedIssuer } from '../../privacy-pass/trusted-issuer.ts';
import { named, optionalFunction } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Fetch } from '../../shared/http/http.ts';
import type { Balance, PendingBalance } from '../balance.ts';
import { HolderSecret } from '../holder-secret.ts';
import type { Attributes } from '../types.ts';
import { buyBalance, obtainCredential } from './client-issuance.ts';
import { policyOf, proveShowing, proveSpend } from './client-proofs.ts';
import { readRepeatable } from './client-request.ts';
import { askSite, type Challenge, type Outcome, sendProof } from './client-site.ts';
import { epochEnd } from './epoch.ts';

/** What `createCredentialClient()` gives. */
export interface CredentialClient {
  /** Gets or renews a credential, and gives its attributes. Without a `secret` the client makes one for each issuer. */
  obtain(issuer: TrustedIssuer, options?: { secret?: HolderSecret | undefined }): Promise<Attributes>;
  /** Collects the balance of a paid order, and gives what it holds now. */
  buy(seller: TrustedIssuer, options: { order: string }): Promise<number>;
  /**
   * Like `fetch`, but it answers any challenge that it can, without asking. After a lost reply, the same request sends
   * the same proof, so nothing is counted or paid twice.
   */
  fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response>;
}

type Purse = Awaited<ReturnType<typeof buyBalance>> & { origin: string };
/** A proof that has no answer yet. */
interface Sent {
  proof: Uint8Array;
  count?: { allowance: string; counter: number };
  spend?: { purse: Purse; from: Balance; pending: PendingBalance };
}

/** How many used counters or missed spends one call skips. The next call goes on from there. */
const MOST_REFUSALS = 32;

function takeChange({ purse, from, pending }: NonNullable<Sent['spend']>, result: Outcome): void {
  // A later spend has caught up already, so this change is an old balance.
  if (purse.balance !== from) return;
  if (result.outcome === 'refused' && result.catchUp) purse.balance = from.catchUp(result.catchUp);
  if ('change' in result && result.change) purse.balance = pending.finalize(result.change);
}

/** A holder for tests and scripts. Its secrets and balances end with the process: browsers should use the wallet. */
export function createCredentialClient(options: { fetch?: Fetch | undefined } = {}): CredentialClient {
  named('createCredentialClient()', options, ['fetch']);
  const inner = optionalFunction('fetch', options.fetch) ?? globalThis.fetch;
  const secrets = new Map<string, Promise<HolderSecret>>();
  const cards = new Map<string, Awaited<ReturnType<typeof obtainCredential>>>();
  const counters = new Map<string, number>();
  const orders = new Map<string, Uint8Array[]>();
  const purses = new Map<string, Purse>();
  const unanswered = new Map<string, Sent>();
  let lastSpend: Promise<unknown> = Promise.resolve();

  function show(challenge: Challenge, unspent: Sent['count']): Sent {
    const card = cards.get(challenge.issuer);
    if (!card)
      throw new PqveilError('no-credential', "There is no credential from the site's issuer. Obtain one.");
    const { credential, publicKey } = card;
    const { rateLimit } = policyOf({ challenge, publicKey });
    if (!rateLimit) return { proof: proveShowing({ challenge, credential, publicKey }) };
    const allowance = JSON.stringify([publicKey.name, rateLimit.scope, rateLimit.epoch]);
    const next = counters.get(allowance) ?? 0;
    const counter = unspent?.allowance === allowance ? unspent.counter : next;
    if (counter >= rateLimit.limit) {
      const retryAfter = Math.max(0, (epochEnd(rateLimit.epoch).getTime() - Date.now()) / 1000);
      throw new PqveilError('rate-limited', 'The allowance is used up. Wait for the next period.', {
        retryAfter,
      });
    }
    const proof = proveShowing({ challenge, credential, publicKey, counter });
    counters.set(allowance, Math.max(next, counter + 1));
    return { proof, count: { allowance, counter } };
  }

  function pay(challenge: Challenge): Sent {
    const { origin, keyIds, price } = challenge;
    const purse = [...purses.values()].find(
      (each) =>
        each.origin === origin && keyIds.includes(each.publicKey.keyId) && each.balance.amount >= price,
    );
    if (!purse) throw new PqveilError('no-credential', `No balance from ${origin} holds ${price}. Buy one.`);
    const { proof, pending } = proveSpend({ challenge, ...purse });
    return { proof, spend: { purse, from: purse.balance, pending } };
  }

  async function answer(request: SiteRequest, first: Challenge): Promise<Response> {
    const { requestDigest } = first;
    let unspent: Sent['count'];
    for (let challenge = first, refusals = 0; ; ) {
      const sent =
        unanswered.get(requestDigest) ??
        (challenge.kind === 'spend' ? pay(challenge) : show(challenge, unspent));
      // While it is under way, an equal request is one of its own and no retry.
      unanswered.delete(requestDigest);
      let result: Outcome | undefined;
      try {
        result = await sendProof({ request, proof: sent.proof, fetch: inner });
      } finally {
        const isFreeToRepeat = isSafe(request) && !sent.count && !sent.spend;
        if ((!result || result.outcome === 'unknown') && !isFreeToRepeat) unanswered.set(requestDigest, sent);
      }
      if (sent.spend) takeChange(sent.spend, result);
      if (result.outcome !== 'refused') return result.response;
      const wasSpent = result.error.code === 'already-spent';
      if (++refusals >= (wasSpent ? MOST_REFUSALS : 2)) throw result.error;
      unspent = wasSpent ? undefined : sent.count;
      ({ challenge } = result);
    }
  }

  async function exchange(request: SiteRequest): Promise<Response> {
    const asked = await askSite({ request, fetch: inner });
    if ('response' in asked) return asked.response;
    const run = () => answer(asked.request, asked.challenge);
    if (asked.challenge.kind === 'showing') return run();
    // Each spend needs the change of the last.
    const turn = lastSpend.then(run, run);
    lastSpend = turn;
    return turn;
  }

  return {
    async obtain(issuer, given = {}) {
      const { name } = checkIssuer(issuer);
      const own = named('obtain()', given, ['secret']).secret;
      if (!own && !secrets.has(name)) secrets.set(name, HolderSecret.generate());
      const secret = own ?? ((await secrets.get(name)) as HolderSecret);
      const card = await obtainCredential({ issuer, secret, fetch: inner });
      cards.set(card.publicKey.name, card);
      return card.credential.attributes;
    },

    async buy(seller, given) {
      const { order } = named('buy()', given, ['order']);
      const { origin, href } = checkIssuer(seller).url;
      const name = JSON.stringify([href, order]);
      const list = orders.get(name) ?? [];
      orders.set(name, list);
      const drafts = { add: async (draft: Uint8Array) => void list.push(draft), list: async () => list };
      const bought = await buyBalance({ seller, order, drafts, fetch: inner });
      const purse = purses.get(name) ?? { ...bought, origin };
      purses.set(name, purse);
      return purse.balance.amount;
    },

    async fetch(input, init) {
      const request = await readRepeatable(input, init);
      const response = await exchange(request);
      await checkIntegrity(response, request.base.integrity);
      return response;
    },
  };
}
