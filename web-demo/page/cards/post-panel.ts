import type { Wallet } from 'pqveil/wallet';
import { type Answer, POSTS_A_DAY } from '../../shared/cards.ts';
import { MAX_POST_LENGTH } from '../../shared/text.ts';
import { el, hint } from '../dom.ts';
import { keepDraft, textField } from '../forms/fields.ts';
import { Problem, Refusal } from '../forms/problems.ts';
import { composer } from '../posts/composer.ts';
import type { Account } from './account-panel.ts';
import { learnedView } from './learned-view.ts';
import { sentences } from './sentences.ts';
import { showCard } from './showing.ts';

interface Fields {
  text: string;
  session: string | undefined;
}

const PATH = 'cards/post';

// A wallet finds out what a site asks by sending it the request, so these have left before the visitor decides.
const ANONYMOUS = 'The forum has already been sent your text, without your sign-in.';
const SIGNED = 'The forum has already been sent your text and your sign-in, which links it to your account.';

export function postPanel(wallet: Wallet, account: Account, redraw: () => Promise<void>, onPost: () => void) {
  const field = textField({
    name: 'cards/post/text',
    label: 'Your post',
    noun: 'post',
    limit: MAX_POST_LENGTH,
    rows: 3,
  });
  const anonymous = el('input', { type: 'checkbox' });
  keepDraft('cards/post/is-anonymous', anonymous);
  const allowance = el('p');
  const learned = learnedView('What the forum learned from your last post', 'cards/post/learned');

  function read(text: string): Fields {
    const session = anonymous.checked ? undefined : account.session();
    if (!anonymous.checked && !session) throw new Problem('Sign in first, or choose to post anonymously.');
    return { text, session };
  }

  const view = composer<Fields, Answer>({
    title: 'The forum: write a post',
    path: PATH,
    site: 'The forum',
    field,
    controls: [
      hint(
        `Each person has ${POSTS_A_DAY} posts a day. Anonymous ones count too, though nobody can tell whose they are.`,
      ),
      field.element,
      el('label', { className: 'choice' }, anonymous, 'Post anonymously'),
      allowance,
    ],
    results: [learned.element],
    action: 'Post',
    done: 'Your post is published.',
    sentences,
    read,
    textOf: ({ text }) => text,
    async send(body, { abandon, ...wait }) {
      const showing = {
        path: PATH,
        body,
        abandon,
        site: 'the forum',
        besides: body.session ? SIGNED : ANONYMOUS,
      };
      return showCard(wallet, showing, wait).catch((error) => {
        const isUnknown = error instanceof Refusal && error.code === 'signed-out';
        if (isUnknown && body.session === account.session()) account.signOut();
        throw error;
      });
    },
    onAnswer({ answer }) {
      learned.record(answer);
      onPost();
    },
    redraw,
  });

  return {
    ...view,
    draw(left: number): void {
      const retry = view.hasDoubts() ? ' One that you send again within an hour counts only once.' : '';
      allowance.textContent = `You have ${left} of ${POSTS_A_DAY} posts left today.${retry}`;
    },
  };
}
