import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { Poll } from 'pqveil/linkable/poll';
import { openTab } from './support/library.js';
import { test, vote } from './support/polls.js';

const read = (name: string) => readFileSync(new URL(`../compat/${name}.json`, import.meta.url), 'utf8');
const outcomes = (page: Page) =>
  page.evaluate(async () => (await wallet.members.ballots()).map(({ choice, outcome }) => [choice, outcome]));

test("a key signs under the page's origin alone, and a ring is posted to the worker once", async ({
  page,
  club,
}) => {
  await openTab(page);
  expect(await page.evaluate(() => wallet.members.keys())).toEqual([]);
  expect(club.wasmRequests).toEqual([]);
  const { ring } = club.poll;
  const got = await page.evaluate(
    async ({ key, text, bytes, pollScope }) => {
      const { members } = wallet;
      const { codeOf } = window.kit;
      let posted = 0;
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.args?.[0]?.contents) posted++;
        postMessage.call(this, message);
      };
      const { keyId } = await members.addKey({ key, label: 'Club' });
      const outsider = await members.addKey();
      const options = { keyId, ring: text, message: 'hello' };
      const signed = [
        await members.sign({ ...options, scope: 'petition' }),
        await members.sign({ ...options, scope: pollScope }),
        await members.sign({ ...options, ring: bytes.slice(), scope: 'https://other.example petition' }),
      ];
      const unlinkable = await members.signUnlinkable({ ...options, ring: bytes });
      const postings = posted;
      const codes = [
        await codeOf(members.sign({ ...options, scope: '' })),
        await codeOf(members.sign(options as never)),
        await codeOf(members.sign({ ...options, scope: 's', origin: 'https://other.example' } as never)),
        await codeOf(members.sign({ ...options, scope: 's', keyId: outsider.keyId })),
        await codeOf(members.sign({ ...options, scope: 's', ring: outsider.publicKey })),
        await codeOf(members.deleteKey({ keyId }).then(() => members.signUnlinkable(options))),
      ];
      return { signed, unlinkable, postings, codes, outsider, left: await members.keys() };
    },
    { key: club.key.toText(), text: ring.toText(), bytes: ring.toBytes(), pollScope: club.poll.scope },
  );
  const names = ['petition', club.poll.scope, 'https://other.example petition'];
  expect(got.signed.map(({ scope }) => scope)).toEqual(names.map((name) => `${club.url} ${name}`));
  for (const signed of got.signed) expect(ring.verify({ ...signed, message: 'hello' })).toBe(true);
  expect(ring.verifyUnlinkable({ signature: got.unlinkable, message: 'hello' })).toBe(true);
  expect(got.postings).toBe(2);
  expect(got.codes).toEqual([
    'invalid-argument',
    'invalid-argument',
    'unknown-option',
    'not-a-member',
    'not-a-member',
    'not-found',
  ]);
  expect(got.left).toEqual([got.outsider]);
  expect(Object.keys(got.outsider).sort()).toEqual(['createdAt', 'keyId', 'label', 'publicKey']);
  expect(club.wasmRequests).toEqual([expect.stringContaining('linkable')]);
});

test("one ballot leaves, only for the poll's origin, whatever happens to it", async ({ voter, club }) => {
  const { question, choices, ring } = club.poll;
  const foreign = await Poll.create({ origin: 'https://other.example', question, choices, ring });
  expect(await vote(voter, { ...club, poll: foreign }, 'Now')).toBe('forbidden');
  expect(await vote(voter, club, 'Never')).toBe('invalid-argument');
  expect(await outcomes(voter)).toEqual([]);

  await voter.context().addCookies([{ name: 'session', value: 'alice', url: club.url }]);
  expect(await vote(voter, club, 'Now', '/moved')).toBe('http-error');
  expect(await vote(voter, club, 'Now', '/proxy')).toBe('invalid-response');
  expect(club.sent).toEqual([]);
  await voter.evaluate(() => window.kit.loseReply());
  expect(await vote(voter, club, 'Now')).toBe('network-error');
  expect(await vote(voter, club, 'Later')).toBe('already-used');
  expect(await outcomes(voter)).toEqual([['Now', 'unconfirmed']]);

  await openTab(voter);
  const id = `${club.key.publicKey.keyId}/${club.poll.id}`;
  const resent = await voter.evaluate((id) => wallet.members.resend({ id }), id);
  expect(resent).toMatchObject({ outcome: 'accepted', tag: club.key.tag({ scope: club.poll.scope }) });
  expect([await vote(voter, club, 'Now'), await vote(voter, club, 'Later')]).toEqual([
    'repeat',
    'already-used',
  ]);
  expect(club.sent.map(({ body }) => `${body}\n`)).toEqual([club.lines[0], club.lines[0]]);
  expect(club.sent[1]).toMatchObject({ cookie: undefined, referer: undefined });

  const { bytes } = await voter.evaluate(() => wallet.backup({ passphrase: 'p' }));
  await voter.evaluate((id) => wallet.members.forgetBallot({ id }), id);
  expect(await vote(voter, club, 'Later')).toBe('already-used');
  expect(await outcomes(voter)).toEqual([['Later', 'refused']]);
  await voter.evaluate((bytes) => wallet.restore({ bytes, passphrase: 'p' }), bytes);
  expect(await outcomes(voter)).toEqual([['Now', 'accepted']]);
  expect(club.lines).toHaveLength(1);
  await voter.evaluate((keyId) => wallet.members.deleteKey({ keyId }), club.key.publicKey.keyId);
  expect(await outcomes(voter)).toEqual([]);
});

test('a version 1 database takes a key, and votes at once make one ballot', async ({ page, club }) => {
  await page.goto('/');
  await page.evaluate((json) => window.kit.load('pqveil-wallet/main', json), read('v1/wallet-database'));
  await (await openTab(page)).evaluate((key) => wallet.members.addKey({ key }), club.key.toText());
  const endings = await Promise.all(['Now', 'Now', 'Later'].map((choice) => vote(page, club, choice)));
  expect(endings).toEqual(['cast', 'repeat', 'already-used']);
  expect(new Set(club.sent.map(({ body }) => `${body}\n`))).toEqual(new Set(club.lines));
});

test('the backup and the database of v2/wallet-members open', async ({ page }) => {
  const { text, base64 } = JSON.parse(read('v2/wallet-members-backup'));
  const poll = await Poll.fromText(text.poll);
  await page.goto('/');
  const seen = await page.evaluate(
    async ({ database, bytes, ring }) => {
      await window.kit.load('pqveil-wallet/stored', database);
      const wallets = await Promise.all(['stored', 'new'].map((name) => window.kit.Wallet.open({ name })));
      const restored = await wallets[1]?.restore({ bytes, passphrase: 'p' });
      const sent: unknown[] = [];
      // The fixture's box is long gone, so nothing is sent to its address.
      window.fetch = async (_, init) =>
        Response.json({ tag: sent.push(init?.body) && `${init?.body}`.slice(-64) });
      const held = wallets.map(async ({ members }) => {
        const [keys, ballots] = [await members.keys(), await members.ballots()];
        await members.resend({ id: ballots[1]?.id ?? '' });
        const signature = await members.signUnlinkable({ keyId: keys[0]?.keyId ?? '', ring, message: 'm' });
        return { keys, ballots, signature };
      });
      return { restored, sent, held: await Promise.all(held) };
    },
    {
      database: read('v2/wallet-members-database'),
      bytes: new Uint8Array(Buffer.from(base64.backup, 'base64')),
      ring: poll.ring.toText(),
    },
  );
  expect(seen.restored?.memberKeys).toBe(1);
  expect(seen.sent.map((line) => poll.check(String(line)))).toMatchObject(Array(2).fill({ choice: 'Later' }));
  for (const { keys, ballots, signature } of seen.held) {
    expect(keys).toMatchObject([{ label: 'a stored key' }]);
    expect(ballots).toMatchObject([
      { choice: 'Now', outcome: 'accepted' },
      { choice: 'Later', outcome: 'unconfirmed', pollId: poll.id },
    ]);
    expect(poll.ring.verifyUnlinkable({ signature, message: 'm' })).toBe(true);
  }
});
