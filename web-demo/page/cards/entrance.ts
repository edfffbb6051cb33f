// A route that takes a showing and nothing else: the age gate, or the forum's sign-in.
import type { Wallet } from 'pqveil/wallet';
import type { Answer } from '../../shared/cards.ts';
import type { Wait } from '../forms/panel.ts';
import { type Answered, recoverable } from '../forms/recoverable.ts';
import { showCard } from './showing.ts';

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
