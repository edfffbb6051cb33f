import { Hono } from 'hono';
import type { Ring } from 'pqveil/ring';
import { type ListedPost, type Post, type Posted, signedPart } from '../../shared/ring.ts';
import { timed } from '../../shared/timed.ts';
import { Answers, requestId } from '../answers.ts';
import { bytesField, limitBody, readBody, textField } from '../body.ts';
import type { Database } from '../data-folder.ts';
import { POSTS_A_PAGE, pageEnd, postText } from '../posts.ts';
import { Refusal } from '../refusal.ts';

const MAX_BODY_BYTES = 16 * 1024;

const TABLES = `
  CREATE TABLE IF NOT EXISTS posts (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, text TEXT NOT NULL, ringId TEXT NOT NULL, signature TEXT NOT NULL)`;

const ANOTHER_GROUP =
  'The server has another group now. Reload the page, and post again: your words are kept.';

/** Takes each post that a member of `ring` signed, once, and lists them with their signatures. */
export function createBoard(ring: Ring, db: Database) {
  db.exec(TABLES);
  const answers = new Answers<Posted>(db, 'board');
  const insert = db.prepare<Post>('INSERT INTO posts VALUES (NULL, :id, :text, :ringId, :signature)');
  const page = db.prepare<number[], ListedPost>(
    'SELECT * FROM posts WHERE number < ? ORDER BY number DESC LIMIT ?',
  );

  return new Hono()
    .use(limitBody(MAX_BODY_BYTES))
    .get('/', (c) => c.json(page.all(pageEnd(c), POSTS_A_PAGE)))
    .post('/answer', answers.lookUp)
    .post('/', async (c) => {
      const body = await readBody(c);
      const words = { id: requestId(body.id), text: postText(body) };
      const signature = bytesField(body, 'signature');
      if (textField(body, 'ringId') !== ring.id) throw new Refusal(409, 'another-group', ANOTHER_GROUP);
      const [isValid, milliseconds] = timed(() => ring.verify({ signature, ...signedPart(words) }));
      if (!isValid) throw new Refusal(403, 'invalid-signature', 'No member of the group signed this post.');

      const post = { ...words, ringId: ring.id, signature: signature.toString('base64') };
      return c.json(
        answers.once(post.id, () => ({ number: Number(insert.run(post).lastInsertRowid), milliseconds })),
      );
    });
}
