// Posts as one of a group, and checks others' posts, with the signing and checking in the browser.
import { PqveilError, Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { isValidText, type Listing, MAX_POST_LENGTH, type Post, signedPart } from '../../shared/ring.js';
import { timed } from '../../shared/timed.js';
import { fromBase64, toBase64 } from '../bytes.js';
import { copyField } from '../copy-field.js';
import { card, el, hint } from '../dom.js';
import { shortId } from '../format.js';
import { measurementsCard } from '../measurements.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { boardView } from './board-view.js';
import { groupView } from './group-view.js';
import { board, fetchGroup } from './server.js';

const INTRODUCTION =
  'Post as one of this group. Anyone can check that a member signed, and the signature tells ' +
  'nobody which one: not the server, and not the other members.';

const DEMO_KEYS =
  'This demo lends every visitor all the secret keys, so you can try any member. In a real group, ' +
  'each member makes one key and keeps it.';

const LIMITS =
  'The cryptography hides neither your network address, nor when you post, nor how you write. ' +
  'Nothing shows whether two posts are from one member, so a board like this cannot count votes. ';

const STEPS = {
  sign: { name: 'Sign', detail: 'Your browser signs for the ring' },
  verify: { name: 'Verify', detail: 'The server checks the post' },
  check: { name: 'Check', detail: 'Your browser checks a post' },
};

export async function mount(root: HTMLElement): Promise<void> {
  const group = await fetchGroup();
  const ring = await Ring.fromText(group.ring);
  const members = await Promise.all(group.secretKeys.map((text) => SigningKey.fromText(text)));
  const keys = [...members, await SigningKey.generate()];

  const { status, run } = taskRunner(root, async () => view.draw(listing));
  const measurements = measurementsCard(STEPS);
  const view = boardView({ check: (post) => run(async () => check(post)), refresh: () => run(refresh) });
  let listing: Listing = { ringId: ring.id, total: 0, posts: [] };

  const options = keys.map(({ publicKey }) =>
    el('option', {}, ring.has(publicKey) ? `Member ${shortId(publicKey.keyId)}` : 'A key outside the group'),
  );
  const signer = el('select', {}, ...options);
  // With a fixed default, most posts would be from that member.
  signer.selectedIndex = Math.floor(Math.random() * members.length);
  const words = el('input', { value: 'One of us thinks so', maxLength: MAX_POST_LENGTH });

  async function refresh(): Promise<Outcome> {
    const latest = await board.list();
    if (latest.ringId !== ring.id) {
      throw new Error('The server has another group now, as after every restart. Reload the page.');
    }
    listing = latest;
    return ['plain', 'The board is up to date.'];
  }

  async function send(): Promise<Outcome> {
    const text = words.value;
    const key = keys[signer.selectedIndex] as SigningKey;
    if (!isValidText(text)) return ['bad', `Write a post of 1 to ${MAX_POST_LENGTH} characters.`];
    // An old count would tell readers when the author opened the page.
    await refresh();
    const post = { text, after: listing.total };
    try {
      const [signature, milliseconds] = timed(() => ring.sign({ key, ...signedPart(post) }));
      measurements.record('sign', { milliseconds, bytes: signature.length });
      measurements.record('verify', await board.add({ ...post, signature: toBase64(signature) }));
    } catch (error) {
      if (!(error instanceof PqveilError && error.code === 'not-a-member')) throw error;
      return ['bad', 'A key outside the group cannot sign for it. Nothing was sent.'];
    }
    await refresh();
    return ['good', `Posted as one of ${ring.size}. Your choice of member never left this browser.`];
  }

  function check(post: Post): Outcome {
    const [isValid, milliseconds] = timed(() => isSigned(ring, post));
    measurements.record('check', { milliseconds });
    view.mark(post, isValid);
    return isValid
      ? ['good', `One of the ${ring.size} members signed this post.`]
      : ['bad', 'The signature does not show that a member wrote this post.'];
  }

  const ringFile = copyField('Ring file', 3, run);
  Object.assign(ringFile.box, { value: ring.toText(), readOnly: true });
  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el(
      'div',
      { className: 'columns' },
      card(
        'Write a post',
        hint(DEMO_KEYS),
        el('label', {}, 'Sign as', signer),
        el('label', {}, 'Your words', words),
        el('button', { className: 'primary', onclick: () => run(send) }, 'Post'),
      ),
      groupView(ring, ringFile.element),
      view.element,
      measurements.element,
    ),
    status,
    hint(LIMITS, el('a', { href: '#polls' }, 'A group that votes'), ' uses a linkable ring.'),
  );
  await run(refresh);
}

function isSigned(ring: Ring, post: Post): boolean {
  let signature: Uint8Array;
  try {
    signature = fromBase64(post.signature);
  } catch {
    return false;
  }
  return ring.verify({ signature, ...signedPart(post) });
}
