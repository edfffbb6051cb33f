/** Which of several cards or balances answers a challenge, and what that would tell the site. */
import type { Challenge } from '../../credential/http/client-site.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Services } from '../services.ts';
import type { RateLimit } from './counters.ts';
import type { Holding } from './records.ts';
import type { CardKey, Disclosure } from './types.ts';

export interface Choice<H> {
  key: CardKey;
  held: H | undefined;
  learns: Disclosure[];
  rateLimit: RateLimit | undefined;
  obstacle: PqveilError | undefined;
}

/** The first of `candidates` that meets the policy, or else the first with its obstacle. With none, it only describes. */
export async function assess<H extends Holding>(
  { worker }: Services,
  challenge: Challenge,
  keys: Map<string, CardKey>,
  candidates: H[],
): Promise<Choice<H>> {
  let first: Choice<H> | undefined;
  for (const held of candidates.length > 0 ? candidates : [undefined]) {
    const key = (held ? keys.get(held.keyId) : [...keys.values()][0]) as CardKey;
    const { unmet, ...terms } = await worker.call('credential', 'assess', key.text, challenge, held?.state);
    if (unmet === undefined) return { ...terms, key, held, obstacle: undefined };
    const message = `The attribute ${JSON.stringify(unmet)} does not meet the site's policy. Renew it if it has changed.`;
    const obstacle = Object.assign(new PqveilError('unsatisfied', message), { attribute: unmet });
    first ??= { ...terms, key, held, obstacle };
  }
  return first as Choice<H>;
}
