// A site that takes one token for each note, and lists the notes.
import { MAX_TEXT_LENGTH, type Note, type Posted } from '../../shared/wallet.ts';
import { columns, el, hint, lede, warning } from '../dom.ts';
import { counted, formatTime } from '../format.ts';
import { textField } from '../forms/fields.ts';
import { composer } from '../posts/composer.ts';
import { pagedList, postText } from '../posts/paged-list.ts';
import { followWallet } from '../wallet/follow.ts';
import { holdingText } from '../wallet/holdings.ts';
import { openPinnedWallet } from '../wallet/pins.ts';
import { cheatPanel } from './cheat-panel.ts';
import { NOTES, pay } from './pay.ts';

const INTRODUCTION =
  'The board takes one token for each note. It needs no account, and cannot tell whether two notes have one author.';

const SEEN = 'The board saw each note and its token. No token here matches a request in the issuer’s log.';

const skipped = (count: number) =>
  `The wallet dropped ${counted(count, 'token')} that had been spent before, as happens after an old backup is restored. ` +
  'The board could link this note to the ones that were paid for then.';

function row({ text, at, token }: Note): HTMLLIElement {
  return el(
    'li',
    {},
    el('div', {}, postText(text), hint(`${formatTime(at)} · token `, el('code', {}, token))),
  );
}

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const wallet = await openPinnedWallet();
  const holding = hint();
  const dropped = warning();
  const field = textField({ name: 'board/note', label: 'Your note', noun: 'note', limit: MAX_TEXT_LENGTH });
  const local = followWallet(wallet, visit, async () => {
    holding.textContent = holdingText(await wallet.balance(), 'token');
  });
  const notes = pagedList<Note>({
    title: 'Notes',
    path: NOTES,
    above: [hint(SEEN)],
    row,
    onRefresh: () => form.recover(),
  });

  const form = composer<{ note: string }, Posted>({
    title: 'Post a note',
    path: NOTES,
    site: 'The board',
    field,
    controls: [holding, field.element],
    results: [dropped.element],
    action: 'Post for one token',
    done: 'Your note is on the board.',
    read: (note) => ({ note }),
    textOf: ({ note }) => note,
    send(sent, attempt) {
      let count = 0;
      dropped.show('');
      return pay(wallet, sent, attempt, () => dropped.show(skipped(++count)));
    },
    onAnswer({ answer }) {
      // An answer that was asked for again has no receipt. If this fails, the note is posted all the same.
      wallet.confirm({ id: answer.tokenId }).catch(console.error);
      void notes.load();
    },
    redraw: local.redraw,
  });
  field.box.addEventListener('input', () => dropped.show(''));

  await local.redraw();
  const forms = el('div', { className: 'stack' }, form.element, cheatPanel(wallet));
  root.append(lede(INTRODUCTION), local.element, columns(forms, notes.element));
  const refresh = () => Promise.all([notes.load(), form.recover()]);
  addEventListener('online', refresh, { signal: visit });
  await refresh();
}
