// A route that takes a showing and nothing else: the age gate, or the forum's sign-in.
import type { Wallet } from 'pqveil/wallet';
import type { Answer } from '../../shared/cards.js';
import type { Wait } from '../forms/panel.js';
import { type Answered, recoverable } from '../forms/recoverable.js';
import { showCard } from './showing.js';

export function entrance(
  wallet: Wallet,
  route: { path: string; site: string },
  onAnswer: (answered: Answered<object, Answer>) => void,
) {
  const requests = recoverable(route.path, onAnswer);
  return {
    /** Gives the answer to an earlier showing, if only its reply was lost. */
    async enter(wait: Wait): Promise<Answer> {
      const [recovered] = await requests.recover(wait.signal);
      if (recovered) return recovered.answer;
      const isRetry = requests.unconfirmed().length > 0;
      const body = requests.begin({});
      const abandon = () => isRetry || requests.forget(body.id);
      const show = () => showCard(wallet, { ...route, body, abandon }, wait);
      return (await requests.deliver(body, show, wait.signal)).answer;
    },
    recover: async () => (await requests.recover().catch(() => []))[0]?.answer,
    forget() {
      for (const { id } of requests.unconfirmed()) requests.forget(id);
    },
  };
}
