import type { Wallet } from 'pqveil/wallet';
import type { Answer } from '../../shared/cards.ts';
import { el, hint } from '../dom.ts';
import { actions, button, type Outcome, panel, submitButton } from '../forms/panel.ts';
import { saved } from '../forms/saved.ts';
import { entrance } from './entrance.ts';
import { learnedView } from './learned-view.ts';
import { sentences } from './sentences.ts';

export interface Account {
  /** The id of the sign-in, while there is one. */
  session(): string | undefined;
  signOut(): void;
}

function greeting({ member, isNew }: Answer): Outcome {
  return [
    'good',
    isNew ? `The forum made your account: Member ${member}.` : `Welcome back, Member ${member}.`,
  ];
}

export function accountPanel(wallet: Wallet) {
  const signedIn = saved<{ session: string; member: number | undefined }>('cards/account');
  const learned = learnedView('What the forum learned at sign-in', 'cards/sign-in/learned');
  const forum = entrance(wallet, { path: 'cards/sign-in', site: 'the forum' }, ({ sent, answer }) => {
    signedIn.write({ session: sent.id, member: answer.member });
    learned.record(answer);
    draw();
  });

  function signOut(): void {
    signedIn.write(undefined);
    forum.forget();
    view.clearStatus();
    draw();
  }

  async function leave(): Promise<Outcome> {
    submit.focus();
    signOut();
    return ['plain', 'You have signed out. Your card leads back to the same account.'];
  }

  const submit = submitButton('Sign in');
  const exit = button('Sign out', () => view.run(leave));
  const state = el('p');
  const view = panel({
    title: 'The forum: your account',
    controls: [
      hint(
        'It needs no password or e-mail address. Your card always leads to the same account, even once renewed.',
      ),
      state,
      actions(submit, exit),
    ],
    results: [learned.element],
    submit: (wait) => forum.enter(wait).then(greeting),
    sentences,
  });

  function draw(): void {
    const current = signedIn.read();
    state.textContent = current ? `You are signed in as Member ${current.member}.` : 'You are not signed in.';
    submit.textContent = current ? 'Sign in again' : 'Sign in';
    exit.hidden = !current;
  }

  signedIn.follow(() => {
    view.clearStatus();
    draw();
  });
  draw();
  const account: Account = { session: () => signedIn.read()?.session, signOut };
  return {
    ...view,
    account,
    async recover(): Promise<void> {
      const answer = await forum.recover();
      if (answer) view.announce(greeting(answer));
    },
  };
}
