/** Asking the user. A site hears nothing more after a refusal or an obstacle, so it cannot tell the two apart. */
import type { Challenge } from '../../credential/http/client-site.ts';
import { invalid } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { unlessAborted } from '../../shared/checks/signal.ts';
import type { Disclosure, Question } from './types.ts';

const RETRYING: Disclosure = {
  kind: 'link',
  text: 'This request and an earlier attempt, which the site refused or did not answer, come from one wallet.',
};

/** One call's consent. It covers a second proof only on the very same terms. */
export class Consent<Q extends Question> {
  readonly #ask: (question: Q) => boolean | Promise<boolean>;
  #agreed: string | undefined;

  constructor(ask: (question: Q) => boolean | Promise<boolean>) {
    if (typeof ask !== 'function') throw invalid('consent', 'a function that asks the user', ask);
    this.#ask = ask;
  }

  /** Returns only if the user agrees and the wallet can answer. `holder` names whose tags or serial the site would get. */
  async require({ policy, price }: Challenge, question: Q, holder?: string): Promise<void> {
    const { issuer, learns, isRetry, obstacle, signal } = question;
    const terms = JSON.stringify([issuer, policy, price, learns, holder]);
    const told = structuredClone(isRetry ? [...learns, RETRYING] : learns);
    // It asks despite an obstacle too, or else the speed of the failure would tell a page that there was one.
    const answer =
      terms === this.#agreed ||
      (await unlessAborted(signal, async () => this.#ask({ ...question, learns: told })));
    if (obstacle) throw obstacle;
    if (answer !== true)
      throw new PqveilError(
        'declined',
        'The user did not agree, so nothing was shown or paid. To agree, consent returns true.',
      );
    this.#agreed = terms;
  }

  /** Makes the next proof ask again. */
  withdraw(): void {
    this.#agreed = undefined;
  }
}
