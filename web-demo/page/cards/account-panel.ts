import type { Wallet } from 'pqveil/wallet';
import { el, hint } from '../dom.js';
import { actions, panel, type Wait } from '../forms/panel.js';
import type { Outcome } from '../tasks.js';
import { learnedView } from './learned-view.js';
import { siteRoute } from './site-route.js';

export interface Account {
  /** Who is signed in. */
  current(): { session: string; member: number | undefined } | undefined;
  signOut(): void;
}

export function accountPanel(wallet: Wallet, redraw: () => Promise<void>) {
  const route = siteRoute(wallet, 'sign-in');
  const account: Account = {
    current() {
      const last = route.last.read();
      return last?.sent.id ? { session: last.sent.id, member: last.answer.member } : undefined;
    },
    signOut() {
      // The id is the session. What the forum learned stays true without it.
      const last = route.last.read();
      route.last.write(last && { ...last, sent: { id: '' } });
      route.unconfirmed.write(undefined);
    },
  };

  async function signIn(wait: Wait): Promise<Outcome> {
    const result = await route.show({}, { site: 'the forum' }, wait);
    if (typeof result === 'string') return ['bad', result];
    const { member, isNew } = result.answer;
    return [
      'good',
      isNew ? `The forum made your account: Member ${member}.` : `Welcome back, Member ${member}.`,
    ];
  }

  async function signOut(): Promise<Outcome> {
    account.signOut();
    button.focus();
    return ['plain', 'You have signed out. Your card leads back to the same account.'];
  }

  const button = el('button', { className: 'primary' }, 'Sign in');
  const leave = el('button', { type: 'button', onclick: () => view.run(signOut) }, 'Sign out');
  const state = el('p');
  const learned = learnedView('What the forum learned at sign-in');
  const view = panel({
    title: 'The forum: your account',
    controls: [
      hint(
        'It needs no password or e-mail address. Your card always leads to the same account, even once renewed.',
      ),
      state,
      actions(button, leave),
    ],
    results: [learned.element],
    submit: signIn,
    redraw,
  });

  return {
    ...view,
    account,
    recover: route.recover,
    draw(): void {
      const current = account.current();
      state.textContent = current
        ? `You are signed in as Member ${current.member}.`
        : 'You are not signed in.';
      button.textContent = current ? 'Sign in again' : 'Sign in';
      leave.hidden = !current;
      learned.draw(route.last.read()?.answer);
    },
  };
}
