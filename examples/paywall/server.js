// A newspaper that gives each account five articles a month, and cannot tell who reads which.
import Database from 'better-sqlite3';
import express from 'express';
import { protect, restoreMethod } from 'pqveil/express';
import { createPageAssets, followKeyFolder, followKeySchedule, toNodeListener } from 'pqveil/node';
import { createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { openAccounts } from './accounts.js';
import { openArticles } from './articles.js';

const ARTICLES_A_MONTH = 5;
const port = Number(process.env.PORT ?? 3000);
const { origin: url, host } = new URL(process.env.SITE_URL ?? `http://localhost:${port}`);

const db = new Database('site.db');
const accounts = openAccounts(db);
const articles = openArticles(db);
const spentTokens = await SqliteSpentTokens.open({ path: 'tokens.db' });

// The issuer knows who asks, and not what the tokens will be. It is under /account, which alone gets the login's cookie.
const issuer = createIssuer({
  keys: await followKeyFolder({ folder: 'keys', type: 'issuer' }),
  requestPath: '/account/token-request',
  authorize: spentTokens.quota({
    limit: ARTICLES_A_MONTH,
    per: 'month',
    account: (request) => accounts.nameFor(request.headers.get('cookie')),
  }),
});

// The origin sees tokens, and not whose they are. One opens an article, with its picture and comments, for ten minutes.
const keys = await followKeySchedule({ path: 'keys', type: 'issuer', spentTokens });
const origin = createOrigin({
  issuerName: host,
  originNames: [host],
  keys,
  spentTokens,
  session: { maxAge: 600, path: (request) => new URL(request.url).pathname.split('/', 3).join('/') },
  pageScript: '/pqveil/page.js',
});

const assets = createPageAssets({
  issuer: { url, loginUrl: '/account' },
  originNames: [host],
  keys,
  paths: ['/articles'],
  batchSize: ARTICLES_A_MONTH,
});

const app = express();
app.use(restoreMethod());
app.all(['/.well-known/private-token-issuer-directory', '/account/token-request'], toNodeListener(issuer));
app.get('/pqveil/*file', toNodeListener(assets));
app.use(express.static('public'));
app.get('/', articles.front);
app.use('/account', accounts.router);
// An article that does not exist is refused before it costs a token.
app.use('/articles/:name', articles.find, protect(origin), articles.router);

app.listen(port, 'localhost', (error) => {
  if (error) throw error;
  console.log(`Listening on ${url}`);
});
