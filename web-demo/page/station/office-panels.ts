// Getting a voucher or a ticket. The wallet stores each request, and sends the same one until it is answered.
import type { Wallet } from 'pqveil/wallet';
import { ISSUERS, MAX_TEXT_LENGTH } from '../../shared/wallet.ts';
import { el, hint } from '../dom.ts';
import { keepDraft, textField } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { issuer } from '../wallet/issuer.ts';
import { SENTENCES } from './gate-panel.ts';

const AGREEMENT = 'I agree to tracing: using one ticket twice, even from a copy, names me.';
const CAVEAT = 'This issuer takes your word for the name. A real one would have you sign the request.';

/** Gives the name that the issuer has for a ticket. */
async function obtain(wallet: Wallet, noun: 'voucher' | 'ticket', signal: AbortSignal, name?: string) {
  let recorded: string | undefined;
  await wallet.request({
    issuer: ISSUERS[noun],
    count: 1,
    tracing: noun === 'ticket',
    signal,
    async send({ keyId, requests }) {
      const answers = await Promise.all(
        requests.map((request) => issuer.issue(noun, { keyId, request, name }, signal)),
      );
      recorded = answers[0]?.name;
      return answers.map(({ response }) => response);
    },
  });
  return recorded;
}

export function voucherPanel(wallet: Wallet, redraw: () => unknown) {
  async function submit({ signal }: Wait): Promise<Outcome> {
    await obtain(wallet, 'voucher', signal);
    return ['good', 'The issuer gave you a voucher.'];
  }
  return panel({ controls: [actions(submitButton('Get a voucher'))], submit, sentences: SENTENCES, redraw });
}

export function ticketPanel(wallet: Wallet, redraw: () => unknown) {
  const name = textField({
    name: 'station/name',
    label: 'Your name, for the issuer',
    noun: 'name',
    limit: MAX_TEXT_LENGTH,
  });
  const agreement = el('input', { type: 'checkbox' });
  keepDraft('station/agreement', agreement);

  /** Throws unless the visitor has agreed to the issuer's tracing key. */
  function buyer(): string {
    if (agreement.checked) return name.read();
    throw new Problem('Agree to tracing first, under “Tickets”. Nothing was requested.');
  }

  async function submit({ signal }: Wait): Promise<Outcome> {
    return [
      'good',
      `The issuer gave you a ticket, in the name of “${await obtain(wallet, 'ticket', signal, buyer())}”.`,
    ];
  }

  const controls = [
    name.element,
    el('label', { className: 'choice' }, agreement, AGREEMENT),
    actions(submitButton('Get a ticket')),
    hint(CAVEAT),
  ];
  return { ...panel({ controls, submit, sentences: SENTENCES, redraw }), buyer };
}
