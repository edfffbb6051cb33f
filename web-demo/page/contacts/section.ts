// Finds which contacts the server also has, without showing it any of them.
import { type OprfPublicKey, PqveilError } from 'pqveil/oprf';
import { CONTACTS_CONTEXT, CONTACTS_PER_MINUTE, MAX_CONTACTS } from '../../shared/oprf.ts';
import { toHex } from '../bytes.ts';
import { columns, el, hint, lede } from '../dom.ts';
import { counted } from '../format.ts';
import { keepDraft } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { textOrFile } from '../forms/text-or-file.ts';
import { pinView } from '../oprf/pin.ts';
import { seenView } from '../oprf/seen-view.ts';
import { evaluate, fetchMemberOutputs, oprfSentences } from '../oprf/server.ts';
import { MAX_MEGABYTES, readList } from './read-list.ts';
import { resultView } from './result-view.ts';

const INTRODUCTION =
  'Find which of your contacts are members. The server sends an output for each member, shuffled. ' +
  'Your browser gets the outputs for your contacts without showing them, and compares.';

const RATE = `The server answers for about ${counted(CONTACTS_PER_MINUTE, 'address', 'addresses')} a minute.`;

const SEEN = 'How many addresses you asked about. Not what they were, nor whether any matched.';

const LIMITS =
  `Anyone can test an address that they guess, so there is a rate limit. ${RATE} Each answer is ` +
  'checked against the key that this browser pinned at its first check; a real application ships it. ' +
  'Nothing proves that the list of members is honest. Each address costs about 19 KB. This mode, gold, is experimental.';

const OTHER_KEY = 'The server’s key is not the one that this browser pinned, so no address was checked.';

const FORMS =
  `Up to ${MAX_CONTACTS} different email addresses: pasted, or a CSV or vCard export. The server has ` +
  'billing, press, support and the even numbers from member2 to member400, all at example.com.';

const EXAMPLE = [
  'Help desk <Support@example.com>',
  'billing@example.com; sales@example.com',
  'member1@example.com, member2@example.com',
].join('\n');

async function findMembers(inputs: string[], publicKey: OprfPublicKey, { signal, progress }: Wait) {
  const onProgress = ({ done, total }: { done: number; total: number }) =>
    progress(`Checked ${done} of ${total}.`, done, total);
  onProgress({ done: 0, total: inputs.length });
  const published = await fetchMemberOutputs(signal);
  // Outputs under another key would match nothing, and so pass for a list without members.
  if (published.keyId !== publicKey.keyId) throw new PqveilError('wrong-key', OTHER_KEY);
  const url = '/api/contacts/oprf';
  const outputs = await evaluate({ url, publicKey, inputs, context: CONTACTS_CONTEXT, signal, onProgress });
  const members = new Set(published.outputs);
  const isMember = outputs.map((output) => members.has(toHex(output)));
  return inputs.filter((_, index) => isMember[index]);
}

export async function mount(root: HTMLElement): Promise<void> {
  // Spelling services and form history must not get hold of the list.
  const box = el('textarea', { rows: 7, value: EXAMPLE, spellcheck: false, autocomplete: 'off' });
  keepDraft('contacts/list', box, 'tab');
  const list = textOrFile('Contact list', box, `Or choose a file of up to ${MAX_MEGABYTES} MB`);
  const seen = seenView('contacts', SEEN);
  const result = resultView();
  const pin = pinView((task) => view.run(task));

  async function check(wait: Wait): Promise<Outcome> {
    result.clear();
    wait.progress('Reading the list…');
    const reading = await wait.forVisitor(readList(list.read(), wait.signal));
    const { addresses, addressCount, unreadCount, repeats, phoneOnly } = reading;
    result.drawUnread(reading.unread, unreadCount);
    const size = counted(addressCount, 'address', 'addresses');
    if (addressCount === 0) return ['bad', 'No email address was found in the list. Nothing was sent.'];
    if (addressCount > MAX_CONTACTS)
      return ['bad', `The list has ${size}, and the limit is ${MAX_CONTACTS}. Check it in parts.`];

    const found = await pin.using('contacts/key', wait.signal, (key) => findMembers(addresses, key, wait));
    wait.signal.throwIfAborted();
    result.drawMembers(found);
    const sentences = [`Found ${counted(found.length, 'member')} among ${size}.`];
    if (repeats > 0) sentences.push(`Skipped ${counted(repeats, 'repeat')}.`);
    if (phoneOnly > 0) sentences.push(`Skipped ${counted(phoneOnly, 'contact')} with only a phone number.`);
    if (unreadCount > 0) sentences.push(`Could not read ${counted(unreadCount, 'line')}.`);
    return [unreadCount > 0 ? 'warn' : 'good', sentences.join(' ')];
  }

  const view = panel({
    title: 'Your contacts',
    controls: [
      hint(`${FORMS} Enter starts a new line here, and Ctrl+Enter checks.`),
      list.element,
      actions(submitButton('Check'), pin.element),
    ],
    submit: check,
    redraw: seen.load,
    withdraw: result.clear,
    sentences: oprfSentences({ limit: `Too many addresses. ${RATE}`, otherKey: OTHER_KEY }),
  });

  root.append(lede(INTRODUCTION), columns(view.element, result.element), seen.element, hint(LIMITS));
}
