// Adds the wallet's backups and databases, unless they exist. The compat specs and members.spec.ts read them.
// Run it with `npx tsx`, since it borrows the demo's server.
import { existsSync, writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { IssuerKey } from 'pqveil/blind';
import { LinkableRing } from 'pqveil/linkable';
import { Poll } from 'pqveil/linkable/poll';
import { buildPage } from '../../web-demo/server/page.ts';
import { launchOptions } from '../support/browser/launch-options.js';
import { addFixture } from '../support/fixtures.js';
import { CardServers, generateKeys } from './support/card-servers.js';
import { withHarness } from './support/page/launch.js';

async function fill({ publicKey, tracing }) {
  const { Wallet, send, dump } = window.kit;
  const [issuer, passphrase] = ['issuer.example', 'a stored passphrase'];
  const wallet = await Wallet.open({ name: 'main' });
  await wallet.pin({ issuer, url: location.origin, keys: [publicKey] });
  await wallet.topUp({ issuer, originNames: ['site.example'], count: 1 });
  await wallet.pin({ issuer, url: 'https://issuer.example', keys: [publicKey] });
  await wallet.request({ issuer, count: 3, send, tracing });
  let pendingRequest;
  const keep = async ({ requests }) => {
    [pendingRequest] = requests;
    return [];
  };
  await wallet.request({ issuer, count: 1, send: keep, tracing });
  const { id: spentId } = await wallet.show({ issuer, context: 'a spent context' });
  await wallet.confirm({ id: spentId });
  const { token } = await wallet.show({ issuer, context: 'a stored context' });
  const { publicKey: verifyingKey } = await wallet.addSigningKey({ label: 'a stored key' });
  return {
    text: { passphrase, verifyingKey, spentId },
    bytes: { backup: (await wallet.backup({ passphrase })).bytes, token, pendingRequest },
    database: await dump('pqveil-wallet/main'),
  };
}

for (const [prefix, tracing] of [
  ['wallet', false],
  ['wallet-tracing', true],
]) {
  const databaseFile = new URL(`../compat/v2/${prefix}-database.json`, import.meta.url);
  if (existsSync(databaseFile)) continue;
  const key = await IssuerKey.generate({ tracing });
  await withHarness(key, async (page) => {
    const { text, bytes, database } = await page.evaluate(fill, {
      publicKey: key.publicKey.toText(),
      tracing,
    });
    addFixture(`${prefix}-backup`, { text: { ...text, issuerKey: key.toText() }, bytes }, 'v2');
    writeFileSync(databaseFile, `${JSON.stringify(JSON.parse(database), null, 2)}\n`);
  });
}

/** A card with a used counter, a balance with an unanswered spend, and an unfinished purchase. */
async function fillWithCards(page, servers) {
  const { card, balance } = servers.keys;
  await page.goto('/');
  await page.evaluate(
    async ([cardKey, balanceKey]) => {
      const { Wallet, get, show, post, buy, pay } = window.kit;
      globalThis.wallet = await Wallet.open({ name: 'main' });
      await wallet.cards.pin({ url: 'http://id.localhost', keys: [cardKey] });
      await wallet.credits.pin({ url: 'http://shop.localhost', keys: [balanceKey] });
      await get();
      await show('forum.localhost/me');
      await post('hello');
      await buy();
      await pay(30);
    },
    [card, balance].map(({ publicKey }) => publicKey.toText()),
  );
  servers.lose = 'request';
  await page.evaluate(() => window.kit.pay(5));
  servers.lose = 'request';
  await page.evaluate(() => window.kit.codeOf(window.kit.buy('second')));
  const { bytes } = await page.evaluate(() => wallet.backup({ passphrase: 'p' }));
  const [{ pseudonym }] = servers.admitted;
  const text = {
    cardKey: card.toText(),
    balanceKey: balance.toText(),
    pseudonym,
    madeAt: String(Date.now()),
  };
  addFixture('wallet-cards-backup', { text, bytes: { backup: bytes } }, 'v2');
  return page.evaluate(() => window.kit.dump('pqveil-wallet/main'));
}

const cardsFile = new URL('../compat/v2/wallet-cards-database.json', import.meta.url);
if (!existsSync(cardsFile)) {
  const files = await buildPage(new URL('./support/page/', import.meta.url));
  const servers = await new CardServers(await generateKeys()).start(files);
  const browser = await chromium.launch(launchOptions);
  try {
    const database = await fillWithCards(await browser.newPage(servers.contextOptions), servers);
    writeFileSync(cardsFile, `${JSON.stringify(JSON.parse(database), null, 2)}\n`);
  } finally {
    await browser.close();
    await servers.stop();
  }
}

/** A member key, with one ballot that the box has accepted and one that it has not answered. */
async function fillWithBallots(page) {
  const publicKey = await page.evaluate(async () => {
    globalThis.wallet = await window.kit.Wallet.open({ name: 'main' });
    return (await wallet.members.addKey({ label: 'a stored key' })).publicKey;
  });
  const terms = { origin: page.url(), question: 'When?', choices: ['Now', 'Later'] };
  const ring = await LinkableRing.fromText(publicKey);
  const polls = [await Poll.create({ ...terms, ring }), await Poll.create({ ...terms, ring })].map((poll) =>
    poll.toText(),
  );
  await page.route('**/ballots', (route) =>
    route.fulfill({ json: { tag: route.request().postData().slice(-64) } }),
  );
  const { bytes } = await page.evaluate(async ([first, second]) => {
    const [{ keyId }] = await wallet.members.keys();
    await wallet.members.vote({ keyId, poll: first, choice: 'Now', url: '/ballots' });
    await window.kit.codeOf(wallet.members.vote({ keyId, poll: second, choice: 'Later', url: '/away' }));
    return wallet.backup({ passphrase: 'p' });
  }, polls);
  addFixture('wallet-members-backup', { text: { poll: polls[1] }, bytes: { backup: bytes } }, 'v2');
  return page.evaluate(() => window.kit.dump('pqveil-wallet/main'));
}

const membersFile = new URL('../compat/v2/wallet-members-database.json', import.meta.url);
if (!existsSync(membersFile)) {
  await withHarness(await IssuerKey.generate(), async (page) => {
    writeFileSync(membersFile, `${JSON.stringify(JSON.parse(await fillWithBallots(page)), null, 2)}\n`);
  });
}
