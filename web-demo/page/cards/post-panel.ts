import type { Wallet } from 'pqveil/wallet';
import { lengthOf, MAX_POST_LENGTH, POSTS_A_DAY, postProblem } from '../../shared/cards.js';
import { el, hint } from '../dom.js';
import { actions, panel, type Wait } from '../forms/panel.js';
import { saved } from '../forms/saved.js';
import { Refusal } from '../http.js';
import type { Outcome } from '../tasks.js';
import type { Account } from './account-panel.js';
import { learnedView } from './learned-view.js';
import { type Answered, siteRoute } from './site-route.js';

interface Fields {
  text: string;
  session: string | undefined;
}

// A wallet finds out what a site asks by sending it the request, so these have left before the visitor decides.
const ANONYMOUS = 'The forum has already been sent your text, without your sign-in.';
const SIGNED = 'The forum has already been sent your text and your sign-in, which links it to your account.';

export function postPanel(wallet: Wallet, account: Account, redraw: () => Promise<void>, onPost: () => void) {
  const route = siteRoute<Fields>(wallet, 'post');
  const draft = saved<{ text: string; isAnonymous: boolean }>('cards/draft');
  const box = el('textarea', { rows: 3, enterKeyHint: 'send' });
  const anonymous = el('input', { type: 'checkbox' });
  const length = hint();
  let isSending = false;

  function edited(): void {
    draft.write({ text: box.value, isAnonymous: anonymous.checked });
    drawDraft();
  }

  /** Follows the other tabs too, or one would still offer a text that another has posted. */
  function drawDraft(): void {
    const { text = '', isAnonymous = false } = draft.read() ?? {};
    if (box.value !== text) {
      box.value = text;
      view.clearStatus();
    }
    anonymous.checked = isAnonymous;
    const sent = route.unconfirmed.read();
    doubt.hidden = !sent || isSending || text === '';
    doubt.replaceChildren(
      'The forum has not confirmed ',
      el('q', {}, sent?.text ?? ''),
      '. You can post it again: it will appear only once.',
    );
    length.textContent = `${lengthOf(box.value)} of ${MAX_POST_LENGTH} characters. Shift+Enter starts a new line.`;
  }

  function published({ sent }: Answered<Fields>): Outcome {
    onPost();
    if (box.value !== sent.text && box.value !== '')
      return ['good', 'Your earlier text is published. What is in the box now has not been sent.'];
    box.value = '';
    edited();
    return ['good', 'Your post is published.'];
  }

  async function send(wait: Wait): Promise<Outcome> {
    const text = box.value;
    const problem = postProblem(text);
    if (problem) return ['bad', problem];
    const session = anonymous.checked ? undefined : account.current()?.session;
    if (!anonymous.checked && !session) return ['bad', 'Sign in first, or choose to post anonymously.'];
    isSending = true;
    try {
      const asker = { site: 'the forum', besides: session ? SIGNED : ANONYMOUS };
      const result = await route.show({ text, session }, asker, wait);
      return typeof result === 'string' ? ['bad', result] : published(result);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'signed-out') account.signOut();
      throw error;
    }
  }

  const button = el('button', { className: 'primary' }, 'Post');
  const allowance = el('p');
  const doubt = el('p', { className: 'notice warn', hidden: true });
  const learned = learnedView('What the forum learned from your last post');
  const view = panel({
    title: 'The forum: write a post',
    controls: [
      hint(
        `Each person has ${POSTS_A_DAY} posts a day. Anonymous ones count too, though nobody can tell whose they are.`,
      ),
      el('div', { className: 'counted' }, el('label', {}, 'Your post', box), length),
      el('label', { className: 'choice' }, anonymous, 'Post anonymously'),
      allowance,
      actions(button),
    ],
    results: [doubt, learned.element],
    submit: send,
    redraw() {
      isSending = false;
      return redraw();
    },
  });
  for (const field of [box, anonymous]) field.addEventListener('input', edited);
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });

  return {
    ...view,
    async recover(): Promise<void> {
      const answered = isSending ? undefined : await route.recover();
      if (!answered) return;
      const outcome = published(answered);
      await view.run(async () => outcome);
    },
    draw(left: number): void {
      allowance.textContent = `You have ${left} of ${POSTS_A_DAY} posts left today.`;
      drawDraft();
      learned.draw(route.last.read()?.answer);
    },
  };
}
