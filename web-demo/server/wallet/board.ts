import { Hono } from 'hono';
import type { IssuerPublicKey } from 'pqveil/blind';
import { protect } from 'pqveil/hono';
import { createOrigin, type SpentTokens } from 'pqveil/privacy-pass';
import { ISSUERS, type Note, type Posted } from '../../shared/wallet.ts';
import { Answers, requestId } from '../answers.ts';
import { limitBody, readBody } from '../body.ts';
import type { Database } from '../data-folder.ts';
import { POSTS_A_PAGE, pageEnd } from '../posts.ts';
import { shortText } from './fields.ts';

interface BoardOptions {
  address: URL;
  publicKey: IssuerPublicKey;
  spentTokens: SpentTokens;
}

const MAX_BODY_BYTES = 2048;

const TABLES = `CREATE TABLE IF NOT EXISTS notes (
  number INTEGER PRIMARY KEY, text TEXT NOT NULL, at INTEGER NOT NULL, token TEXT NOT NULL)`;

/** Takes one note for each Privacy Pass token. */
export function createBoard(db: Database, { address, publicKey, spentTokens }: BoardOptions) {
  const answers = new Answers<Posted>(db.exec(TABLES), 'board');
  const addNote = db.prepare('INSERT INTO notes VALUES (NULL, ?, ?, ?)');
  const notesBefore = db.prepare<number[], Note>(
    'SELECT * FROM notes WHERE number < ? ORDER BY number DESC LIMIT ?',
  );
  const origin = createOrigin({
    issuerName: ISSUERS.token,
    originNames: [address.host],
    keys: [{ publicKey }],
    spentTokens,
  });

  return (
    new Hono<{ Variables: { text: string; pqveil: { tokenId: string } } }>()
      .use(limitBody(MAX_BODY_BYTES))
      .get('/notes', (c) => c.json(notesBefore.all(pageEnd(c), POSTS_A_PAGE)))
      .post('/notes/answer', answers.lookUp)
      .post(
        '/notes',
        // Whatever comes before protect() is free, so neither a bad note nor a retry costs a token.
        async (c, next) => {
          c.set('text', shortText(await readBody(c), 'note'));
          await next();
        },
        answers.repeat((c) => c.req.query('id')),
        protect(origin),
        (c) => {
          const { tokenId } = c.var.pqveil;
          const answer = answers.once(requestId(c.req.query('id')), () => {
            addNote.run(c.var.text, Date.now(), tokenId.slice(0, 8));
            return { tokenId };
          });
          return c.json(answer);
        },
      )
      // Takes a token and gives nothing for it, so that a visitor can try one twice.
      .post('/knock', protect(origin), (c) => c.json({}))
  );
}
