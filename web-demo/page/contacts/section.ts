// Finds which contacts the server also has, without showing it any of them.
import { readContactList } from '../../shared/contact-list/read.js';
import { CONTACTS_CONTEXT, CONTACTS_PER_MINUTE, MAX_CONTACTS } from '../../shared/oprf.js';
import { toHex } from '../bytes.js';
import { el, hint } from '../dom.js';
import { counted } from '../format.js';
import { oprfScreen } from '../oprf/screen.js';
import { evaluate, fetchMemberOutputs, OtherKey } from '../oprf/server.js';
import { progressView } from '../progress-view.js';
import type { Outcome } from '../tasks.js';
import { listView } from './list-view.js';
import { resultView } from './result-view.js';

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

export async function mount(root: HTMLElement): Promise<void> {
  const { seen, status, run, pin, watch } = oprfScreen(root, 'contacts', SEEN);
  const start = el('button', { className: 'primary', onclick: () => run(check) }, 'Check');
  const progress = progressView(start, (done, total) => `Checked ${done} of ${total}`);
  const list = listView(run, start, progress.element, pin.element);
  const result = resultView();
  watch([list.box], () => {
    result.drawMembers();
    result.drawUnread([]);
  });

  async function findMembers(inputs: string[], signal: AbortSignal): Promise<string[]> {
    const isMember = await pin.using('', async (publicKey) => {
      const published = await fetchMemberOutputs();
      // Outputs under another key would match nothing, and so pass for a list without members.
      if (published.keyId !== publicKey.keyId) throw new OtherKey(OTHER_KEY);
      const outputs = await evaluate(
        {
          url: '/api/contacts/oprf',
          publicKey,
          inputs,
          context: CONTACTS_CONTEXT,
          signal,
          onProgress: progress.show,
        },
        { limit: `Too many addresses. ${RATE}`, otherKey: OTHER_KEY },
      );
      const members = new Set(published.outputs);
      return outputs.map((output) => members.has(toHex(output)));
    });
    return inputs.filter((_, index) => isMember[index]);
  }

  async function check(): Promise<Outcome> {
    const { addresses, repeats, phoneOnly, unread } = readContactList(list.box.value);
    result.drawMembers();
    result.drawUnread(unread);
    const size = counted(addresses.length, 'address', 'addresses');
    if (addresses.length === 0) return ['bad', 'No email address was found in the list. Nothing was sent.'];
    if (addresses.length > MAX_CONTACTS) {
      return ['bad', `The list has ${size}, and the limit is ${MAX_CONTACTS}. Check it in parts.`];
    }

    const found = await progress.during(addresses.length, (signal) => findMembers(addresses, signal));
    if (!found) return ['plain', 'The check was cancelled.'];
    result.drawMembers(found);
    const sentences = [`Found ${counted(found.length, 'member')} among ${size}.`];
    if (repeats > 0) sentences.push(`Skipped ${counted(repeats, 'repeat')}.`);
    if (phoneOnly > 0) sentences.push(`Skipped ${counted(phoneOnly, 'contact')} with only a phone number.`);
    if (unread.length > 0) sentences.push(`Could not read ${counted(unread.length, 'line')}.`);
    return [unread.length > 0 ? 'warn' : 'good', sentences.join(' ')];
  }

  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el('div', { className: 'columns' }, list.element, result.members, result.unread, seen.element),
    status,
    hint(LIMITS),
  );
  await run(async () => ['plain', 'Check the example list, or paste your own.']);
}
