import type { Ring } from 'pqveil/ring';
import type { SigningKey } from 'pqveil/sign';
import { type Post, type Posted, signedPart } from '../../shared/ring.ts';
import { MAX_POST_LENGTH } from '../../shared/text.ts';
import { timed } from '../../shared/timed.ts';
import { toBase64 } from '../bytes.ts';
import { el, hint } from '../dom.ts';
import { shortId } from '../format.ts';
import { keepDraft, textField } from '../forms/fields.ts';
import { post } from '../http.ts';
import type { Measurement } from '../measurements.ts';
import { composer } from '../posts/composer.ts';

const DEMO_KEYS =
  'This demo lends every visitor all the secret keys, so you can try any member. In a real group, ' +
  'each member makes one key and keeps it.';

const OUTSIDER = 'A key outside the group cannot sign for it. Nothing was sent.';

interface Listeners {
  sign(measurement: Measurement): void;
  post(answer: Posted): void;
}

export function postPanel(ring: Ring, members: SigningKey[], outsider: SigningKey, on: Listeners) {
  const field = textField({
    name: 'ring/words',
    label: 'Your words',
    noun: 'post',
    limit: MAX_POST_LENGTH,
    rows: 3,
  });
  const options = members.map(({ publicKey: { keyId } }) => new Option(`Member ${shortId(keyId)}`, keyId));
  const signer = el('select', {}, ...options, new Option('A key outside the group', 'outsider'));
  // With a fixed default, most posts would be from that member.
  signer.selectedIndex = Math.floor(Math.random() * members.length);
  keepDraft('ring/signer', signer);

  return composer<{ text: string }, Posted>({
    title: 'Write a post',
    path: 'ring/board',
    site: 'The board',
    field,
    controls: [hint(DEMO_KEYS), el('label', {}, 'Sign as', signer), field.element],
    action: 'Post',
    done: `Posted as one of ${ring.size}. Your choice of member never left this browser.`,
    sentences: { 'not-a-member': OUTSIDER },
    read: (text) => ({ text }),
    textOf: ({ text }) => text,
    // A retry is signed anew: no signature tells its signer, so none needs to be stored.
    async send({ id, text }, { signal, abandon }) {
      const key = members[signer.selectedIndex] ?? outsider;
      if (!ring.has(key.publicKey)) abandon();
      const [signature, milliseconds] = timed(() => ring.sign({ key, ...signedPart({ id, text }) }));
      on.sign({ milliseconds, bytes: signature.length });
      const signed: Post = { id, text, ringId: ring.id, signature: toBase64(signature) };
      return post('ring/board', signed, signal);
    },
    onAnswer: ({ answer }) => on.post(answer),
  });
}
