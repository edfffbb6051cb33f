// A fixture whose page holds a member key, and whose server has a poll and its ballot box.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { Hono } from 'hono';
import { LinkableRing, MemberKey } from 'pqveil/linkable';
import { openBallotBox, Poll } from 'pqveil/linkable/poll';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { listen } from '../../../web-demo/server/listen.js';
import { servePage } from '../../../web-demo/server/page.js';
import { test as base, openTab } from './library.js';

export interface Club {
  url: string;
  key: MemberKey;
  poll: Poll;
  /** The ballots file's lines. */
  lines: string[];
  /** Every request to the box. */
  sent: { body: string; cookie?: string; referer?: string }[];
  wasmRequests: string[];
}

export const test = base.extend<{ club: Club; voter: Page }>({
  club: async ({ walletFiles }, use) => {
    const app = new Hono();
    const { url, close } = await listen(app, 0);
    const [key, other] = [await MemberKey.generate(), await MemberKey.generate()];
    const ring = await LinkableRing.from([key.publicKey, other.publicKey]);
    const terms = { origin: url, question: 'When?', choices: ['Now', 'Later'] };
    const poll = await Poll.create({ ...terms, ring });
    const club: Club = { url, key, poll, lines: [], sent: [], wasmRequests: [] };
    const folder = mkdtempSync(join(tmpdir(), 'pqveil-club-'));
    const records = await SqliteSpentTokens.open({ path: join(folder, 'tags.sqlite') });
    const openBox = () =>
      openBallotBox({ poll: club.poll, records, append: (line) => club.lines.push(line) });
    let box = await openBox();
    // A new member gets a new poll, since a poll's ring is frozen.
    app.post('/join', async (c) => {
      const joined = await LinkableRing.fromText(ring.toText() + (await c.req.text()));
      club.poll = await Poll.create({ ...terms, ring: joined });
      box = await openBox();
      return c.body(null, 204);
    });
    app.get('/ring.txt', (c) => c.text(club.poll.ring.toText()));
    app.post('/ballots', async (c) => {
      const { cookie, referer } = c.req.header();
      club.sent.push({ body: await c.req.raw.clone().text(), cookie, referer });
      return box.handle(c.req.raw);
    });
    app.post('/moved', (c) => c.redirect('/ballots', 307));
    app.post('/proxy', (c) => c.json({ ok: true }));
    app.get('/poll.txt', (c) => c.text(club.poll.toText()));
    app.get('*', (c, next) => {
      if (c.req.path.endsWith('.wasm')) club.wasmRequests.push(c.req.path);
      return servePage(walletFiles)(c, next);
    });
    await use(club);
    await close();
    await records.close();
    rmSync(folder, { recursive: true });
  },

  baseURL: ({ club }, use) => use(club.url),

  voter: async ({ page, club }, use) => {
    await openTab(page);
    await page.evaluate((key) => wallet.members.addKey({ key }), club.key.toText());
    await use(page);
  },
});

/** Gives `cast`, `repeat`, or the error's code. */
export function vote(page: Page, { key, poll }: Club, choice: string, url = '/ballots'): Promise<string> {
  return page.evaluate(
    (options) =>
      wallet.members.vote(options).then(
        ({ isRepeat }) => (isRepeat ? 'repeat' : 'cast'),
        ({ code }) => code,
      ),
    { keyId: key.publicKey.keyId, poll: poll.toText(), choice, url },
  );
}
