import { Hono } from 'hono';
import { isValidText, MAX_POST_LENGTH, signedPart } from '../../shared/ring.js';
import { timed } from '../../shared/timed.js';
import { bytesField, limitBody, malformed, readBody, textField } from '../body.js';
import { Refusal } from '../refusal.js';

const MAX_BODY_BYTES = 16 * 1024;

const CONFLICTS = {
  'already-posted': 'The board already has this post.',
  'out-of-date': 'The post was signed for another state of the board. Sign it again.',
};

/**
 * Lists the posts that a member of `ring` signed.
 * @param {import('pqveil/ring').Ring} ring
 * @param {import('./board.js').Board} board
 */
export function createBoardApi(ring, board) {
  return new Hono()
    .get('/', (c) => c.json({ ringId: ring.id, total: board.total, posts: board.posts }))
    .post('/', limitBody(MAX_BODY_BYTES), async (c) => {
      const { signature, ...words } = parsePost(await readBody(c));
      const [isValid, milliseconds] = timed(() => ring.verify({ signature, ...signedPart(words) }));
      if (!isValid) throw new Refusal(403, 'invalid-signature', 'No member of the group signed this post.');

      const verdict = board.add({ ...words, signature: signature.toString('base64') });
      if (verdict !== 'accepted') throw new Refusal(409, verdict, CONFLICTS[verdict]);
      return c.json({ milliseconds });
    });
}

/** @param {import('../body.js').Body} body */
function parsePost(body) {
  const text = textField(body, 'text');
  const { after } = body;
  if (!isValidText(text)) throw malformed(`"text" must be 1 to ${MAX_POST_LENGTH} characters.`);
  if (typeof after !== 'number' || !Number.isSafeInteger(after) || after < 0) {
    throw malformed('"after" must be a whole number.');
  }
  return { text, after, signature: bytesField(body, 'signature') };
}
