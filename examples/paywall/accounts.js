// An ordinary login. The first use of a name makes its account; a real site would take a payment there.
import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import express from 'express';
import { page, text } from './html.js';

const LOGIN_MS = 30 * 86_400_000;
const FORM = `<form method="post" action="/account">
  <label>Name <input name="name" autocomplete="username" required></label>
  <label>Password <input name="password" type="password" autocomplete="current-password" required></label>
  <button>Log in or sign up</button>
</form>`;

export function openAccounts(db) {
  db.exec(`CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, salt BLOB, hash BLOB);
    CREATE TABLE IF NOT EXISTS logins (id TEXT PRIMARY KEY, name TEXT, ends_at INTEGER)`);
  const find = (name) => db.prepare('SELECT salt, hash FROM accounts WHERE name = ?').get(name);

  function nameFor(cookies) {
    const [, id = ''] = /(?:^|; )login=(\w+)/.exec(cookies ?? '') ?? [];
    return db.prepare('SELECT name FROM logins WHERE id = ? AND ends_at > ?').pluck().get(id, Date.now());
  }

  async function checkPassword(name, password) {
    const salt = find(name)?.salt ?? randomBytes(16);
    const hash = await promisify(scrypt)(password, salt, 32);
    db.prepare('INSERT OR IGNORE INTO accounts VALUES (?, ?, ?)').run(name, salt, hash);
    return timingSafeEqual(find(name).hash, hash);
  }

  const router = express.Router();
  router.get('/', (req, res) => {
    const name = nameFor(req.headers.cookie);
    if (!name) return res.send(page('Log in', FORM));
    // Tokens are fetched now, so that their time of issue says nothing of the first article.
    res.send(page('Your account', `<p>You are logged in as ${text(name)}.</p>`, { topUp: true }));
  });
  router.post('/', express.urlencoded(), async (req, res) => {
    const { name, password } = req.body ?? {};
    const isFilled = [name, password].every((field) => typeof field === 'string' && /^.{1,200}$/.test(field));
    const isOwnForm = req.get('sec-fetch-site') !== 'cross-site';
    if (!isFilled || !isOwnForm || !(await checkPassword(name, password)))
      return res.status(403).send(page('Log in', `<p>The name or the password is wrong.</p>${FORM}`));
    const id = randomBytes(24).toString('hex');
    db.prepare('INSERT INTO logins VALUES (?, ?, ?)').run(id, name, Date.now() + LOGIN_MS);
    // With a wider path, this cookie would name the reader beside the articles.
    res.cookie('login', id, {
      path: '/account',
      maxAge: LOGIN_MS,
      httpOnly: true,
      secure: true,
      sameSite: 'lax',
    });
    res.redirect(303, '/account');
  });
  return { router, nameFor };
}
