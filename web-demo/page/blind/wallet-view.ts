import type { IssuerPublicKey } from 'pqveil/blind';
import { MAX_NOTE_LENGTH } from '../../shared/blind.js';
import { badge, card, el, hint, keepingFocus, listOr, type Tone } from '../dom.js';
import { formatBytes, shortId } from '../format.js';
import type { Entry } from './store.js';

export interface WalletActions {
  obtain(): void;
  finish(entry: Entry): void;
  spend(entry: Entry, note: string): void;
  remove(entry: Entry): void;
  trust(publicKey: IssuerPublicKey): void;
}

export interface WalletState {
  entries: Entry[];
  pinned: IssuerPublicKey;
  /** The key that the issuer publishes now, if that is not the pinned one. */
  replacement: IssuerPublicKey | undefined;
}

const STATES: Record<Entry['state'], { tone: Tone; label: string; action: string }> = {
  pending: { tone: 'warn', label: 'Not signed yet', action: 'Ask again' },
  ready: { tone: 'good', label: 'Ready', action: 'Spend' },
  shown: { tone: 'warn', label: 'Spend unconfirmed', action: 'Send again' },
  spent: { tone: 'plain', label: 'Spent', action: 'Spend again' },
};

export function walletView(actions: WalletActions, status: HTMLElement) {
  const pin = hint();
  const warning = el('div', { role: 'alert' });
  const obtain = el('button', { className: 'primary', onclick: actions.obtain }, 'Get a credential');
  const note = el('input', { value: 'Hello from nobody in particular', maxLength: MAX_NOTE_LENGTH });
  const list = el('div');

  function row(entry: Entry, isUsable: boolean): HTMLLIElement {
    const { tone, label, action } = STATES[entry.state];
    const button = (kind: string, text: string, onclick: () => void) => {
      const ariaLabel = `${text}: credential ${shortId(entry.id)}`;
      return el('button', { id: `${kind}-${entry.id}`, className: kind, ariaLabel, onclick }, text);
    };
    const use = button('use', action, () => {
      if (entry.state === 'pending') actions.finish(entry);
      else actions.spend(entry, entry.note ?? note.value);
    });
    const remove = button('remove', 'Remove', () => actions.remove(entry));

    return el(
      'li',
      {},
      el(
        'div',
        {},
        el('code', {}, shortId(entry.id)),
        ' ',
        badge(tone, label),
        ...(isUsable ? [] : [' ', badge('bad', 'Old key')]),
        hint(
          entry.note === undefined
            ? `${formatBytes(entry.bytes.length)} in this browser`
            : el('q', {}, entry.note),
        ),
      ),
      el('div', { className: 'buttons' }, ...(isUsable ? [use, remove] : [remove])),
    );
  }

  function keyWarning(replacement: IssuerPublicKey): HTMLElement {
    return el(
      'div',
      { className: 'notice warn stack' },
      el('h3', {}, 'The issuer’s key has changed'),
      el(
        'p',
        {},
        'It now publishes ',
        el('code', {}, shortId(replacement.keyId, 16)),
        '. This demo makes a new key whenever its server restarts, but an issuer could also ' +
          'change keys to single you out. Credentials under the old key stay in your wallet, ' +
          'though the site no longer takes them.',
      ),
      el('button', { onclick: () => actions.trust(replacement) }, 'Trust the new key'),
    );
  }

  return {
    element: card(
      'Your wallet',
      pin,
      warning,
      obtain,
      el('label', {}, 'Note to post when you spend', note),
      list,
      status,
    ),

    draw({ entries, pinned, replacement }: WalletState): void {
      const keyId = el('code', { title: pinned.keyId }, shortId(pinned.keyId, 16));
      const rows = entries.map((entry) => row(entry, !replacement && entry.keyId === pinned.keyId));
      keepingFocus(obtain, () => {
        pin.replaceChildren('Pinned issuer key ', keyId, ` (${pinned.scheme})`);
        warning.replaceChildren(...(replacement ? [keyWarning(replacement)] : []));
        obtain.hidden = replacement !== undefined;
        list.replaceChildren(listOr('No credentials yet.', rows));
      });
    },
  };
}
