// Ordinary pages, pictures and a form. Nothing here knows of tokens.
import express from 'express';
import { page, text } from './html.js';

const ARTICLES = new Map([
  ['tides', 'Most coasts see two high tides a day, each some fifty minutes later than the day before.'],
  ['bees', 'A forager dances the direction of its flowers, measured from the sun.'],
  ['bread', 'A cold night slows the yeast, and gives the dough time to gain flavour.'],
  ['comets', "A comet's tail points away from the sun, even while the comet is leaving."],
  ['maps', 'No flat map keeps both the angles and the areas of a globe.'],
  ['bridges', 'A long bridge has joints, because it is longer in summer than in winter.'],
]);

export function openArticles(db) {
  db.exec('CREATE TABLE IF NOT EXISTS comments (article TEXT, comment TEXT)');

  const router = express.Router();
  router.get('/', (_, res) => {
    const { name } = res.locals;
    const comments = db.prepare('SELECT comment FROM comments WHERE article = ?').pluck().all(name);
    const body = `<img src="/articles/${name}/picture.svg" alt="A coloured band" width="600" height="60">
      <p>${text(ARTICLES.get(name))}</p>
      <ul>${comments.map((comment) => `<li>${text(comment)}</li>`).join('')}</ul>
      <form method="post" action="/articles/${name}/comments">
        <label>Comment <input name="comment" maxlength="500" required></label> <button>Post</button>
      </form>`;
    res.send(page(`On ${name}`, body));
  });
  router.get('/picture.svg', (_, res) => {
    const hue = 60 * [...ARTICLES.keys()].indexOf(res.locals.name);
    const band = `<rect width="600" height="60" fill="hsl(${hue} 50% 60%)"/>`;
    res.type('svg').send(`<svg xmlns="http://www.w3.org/2000/svg" width="600" height="60">${band}</svg>`);
  });
  router.post('/comments', express.urlencoded(), (req, res) => {
    const comment = req.body?.comment;
    if (typeof comment !== 'string' || comment === '' || comment.length > 500)
      return res.status(400).send(page('Not posted', '<p>A comment has 1 to 500 characters.</p>'));
    db.prepare('INSERT INTO comments VALUES (?, ?)').run(res.locals.name, comment);
    res.redirect(303, `/articles/${res.locals.name}`);
  });

  return {
    router,
    find(req, res, next) {
      res.locals.name = req.params.name;
      if (ARTICLES.has(req.params.name)) next();
      else res.status(404).send(page('Not found', '<p>There is no such article.</p>'));
    },
    front(_, res) {
      const links = [...ARTICLES.keys()].map((name) => `<li><a href="/articles/${name}">On ${name}</a></li>`);
      res.send(page('Front page', `<ul>${links.join('')}</ul>`));
    },
  };
}
