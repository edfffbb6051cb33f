// Showing the card at one of the sites' routes, so that a lost reply or a reload neither loses nor repeats anything.
import type { ShowingQuestion, Wallet } from 'pqveil/wallet';
import type { Answer } from '../../shared/cards.js';
import type { Wait } from '../forms/panel.js';
import { saved } from '../forms/saved.js';
import { post, Refusal } from '../http.js';
import { type Asker, askConsent } from './consent-dialog.js';
import { pinFirstKey } from './issuer-key.js';
import { obstacleSentence } from './obstacles.js';

/** A request's body. The site acts once for each id, and repeats its answer to whoever knows it. */
type Sent<Fields> = Fields & { id: string };

export interface Answered<Fields> {
  sent: Sent<Fields>;
  answer: Answer;
}

export function siteRoute<Fields extends object>(wallet: Wallet, name: 'age-gate' | 'sign-in' | 'post') {
  const unconfirmed = saved<Sent<Fields>>(`cards/${name}/unconfirmed`);
  const last = saved<Answered<Fields>>(`cards/${name}/last`);

  function confirm(answered: Answered<Fields>): Answered<Fields> {
    last.write(answered);
    if (unconfirmed.read()?.id === answered.sent.id) unconfirmed.write(undefined);
    return answered;
  }

  /** Asks the site what became of the request that it has not confirmed, if there is one. */
  async function recover(): Promise<Answered<Fields> | undefined> {
    const sent = unconfirmed.read();
    const answer = sent && (await post<Answer | null>(`cards/${name}/answer`, { id: sent.id }));
    return answer ? confirm({ sent, answer }) : undefined;
  }

  /** Gives the site's answer, which may be to an earlier request, or a sentence on why the card cannot be shown. */
  async function show(fields: Fields, asker: Asker, wait: Wait): Promise<Answered<Fields> | string> {
    const recovered = await recover();
    if (recovered) return recovered;
    await pinFirstKey(wallet);
    // The wallet takes the same bytes for a retry, and then uses no more of an allowance.
    const earlier = unconfirmed.read();
    const isRetry = earlier && JSON.stringify({ ...fields, id: earlier.id }) === JSON.stringify(earlier);
    const sent = isRetry ? earlier : { ...fields, id: crypto.randomUUID() };

    let obstacle: ShowingQuestion['obstacle'];
    async function consent(question: ShowingQuestion): Promise<boolean> {
      obstacle = question.obstacle;
      const agrees = await wait.forVisitor(askConsent(question, asker));
      if (agrees) unconfirmed.write(sent);
      return agrees;
    }

    try {
      const response = await wallet.cards.fetch(`/api/cards/${name}`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(sent),
        signal: wait.signal,
        consent,
      });
      const body = await response.json().catch(() => undefined);
      if (!response.ok || !body?.learned) throw new Refusal(body ?? {}, response.status);
      return confirm({ sent, answer: body });
    } catch (error) {
      if (obstacle) return obstacleSentence(obstacle);
      const arrived = wait.signal.aborted ? undefined : await recover().catch(() => undefined);
      if (arrived) return arrived;
      throw error;
    }
  }

  return { show, recover, last, unconfirmed };
}
