import { createDecipheriv, createHash, pbkdf2Sync } from 'node:crypto';
import { expect } from '@playwright/test';
import { IssuerKey } from 'pqveil/blind';
import { counts, openTab, pin, test } from './support/library.js';

const passphrase = 'caf\u00e9 horse battery';

test.describe('under a tracing key', () => {
  test.use({ tracing: true });

  test('an old backup cannot get its owner traced, or revive what was spent', async ({ tab, server }) => {
    const { backup, shown } = await tab.evaluate(async (passphrase) => {
      const { site, send } = window.kit;
      await wallet.addSigningKey();
      await wallet.topUp({ ...site, count: 2 });
      await wallet.request({ issuer: 'club', count: 3, send, tracing: true });
      await wallet.request({ issuer: 'club', count: 1, send: async () => [], tracing: true });
      const shown = await wallet.show({ issuer: 'club', context: 'a' });
      const backup = await wallet.backup({ passphrase });
      await wallet.confirm({ id: shown.id });
      await wallet.fetch('/article');
      return { backup, shown };
    }, passphrase);
    const leftOut = { pending: 1, unshown: 2 };
    expect(backup.leftOut).toEqual(leftOut);

    // The documented format, read by other code. What is left out is not in the file at all.
    const file = Buffer.from(backup.bytes);
    expect([file.toString('latin1', 0, 14), file.readUInt32BE(14)]).toEqual(['pqveil-backup\x02', 600_000]);
    const key = pbkdf2Sync(passphrase, file.subarray(22, 38), 600_000, 32, 'sha256');
    const cipher = createDecipheriv('aes-256-gcm', key, file.subarray(38, 50));
    cipher.setAAD(file.subarray(0, 50)).setAuthTag(file.subarray(-48, -32));
    const plain = Buffer.concat([cipher.update(file.subarray(50, -48)), cipher.final()]);
    expect(JSON.parse(plain.toString()).credentials).toHaveLength(3);

    const restore = () =>
      tab.evaluate((options) => wallet.restore(options), {
        bytes: backup.bytes,
        passphrase: passphrase.normalize('NFD'),
      });
    expect(await restore()).toMatchObject({
      added: { credentials: 0, signingKeys: 0 },
      alreadySpent: 2,
      leftOut,
    });
    expect(await counts(tab)).toEqual([1, 3, 0]);

    await openTab(tab, 'another device');
    expect(await restore()).toMatchObject({ added: { credentials: 3, signingKeys: 1, issuers: 2 }, leftOut });
    const seen = await tab.evaluate(async (id) => {
      const { token } = await wallet.recover({ id });
      const fresh = await window.kit.codeOf(wallet.show({ issuer: 'club', context: 'b' }));
      return { token, fresh, status: (await wallet.fetch('/article')).status };
    }, shown.id);
    expect(seen).toEqual({ token: shown.token, fresh: 'no-credential', status: 200 });
    expect(new Set(server.nonces).size).toBe(2);
  });
});

test('restoring holder-key credentials loses none and doubles none', async ({ tab, server }) => {
  const { backup, taken } = await tab.evaluate(async (passphrase) => {
    await wallet.request({ issuer: 'club', count: 3, send: window.kit.send });
    await wallet.request({ issuer: 'club', count: 1, send: async () => [] });
    const taken = await wallet.show({ issuer: 'club', context: 'a' });
    return { backup: await wallet.backup({ passphrase }), taken };
  }, passphrase);
  expect(backup.leftOut).toEqual({ pending: 1, unshown: 0 });
  const restore = () =>
    tab.evaluate((options) => wallet.restore(options), { bytes: backup.bytes, passphrase });
  async function spendBoth(context: string): Promise<Set<string | undefined>> {
    const shown = await tab.evaluate(async (context) => {
      const both = [
        await wallet.show({ issuer: 'club', context }),
        await wallet.show({ issuer: 'club', context }),
      ];
      await wallet.confirm({ id: both[0]?.id ?? '' });
      return both;
    }, context);
    return new Set(
      shown.map(({ token, message }) => server.key.publicKey.serial({ token, message, context })),
    );
  }

  const serials = await spendBoth('here');
  expect([...serials]).toEqual([expect.any(String), expect.any(String)]);
  expect(await restore()).toMatchObject({ added: { credentials: 0 }, alreadySpent: 1 });
  expect(await counts(tab)).toEqual([1, 0, 2]);

  await openTab(tab, 'another device');
  expect([(await restore()).added.credentials, (await restore()).added.credentials]).toEqual([3, 0]);
  expect(await counts(tab)).toEqual([0, 2, 1]);
  expect((await tab.evaluate((id) => wallet.recover({ id }), taken.id)).token).toEqual(taken.token);
  expect(await spendBoth('there')).toEqual(serials);
});

test('a conservative credential is backed up at every stage, and a later backup finishes it', async ({
  tab,
  server,
}) => {
  server.keys = [await IssuerKey.generate({ scheme: 'shake-mayo1-fast' })];
  await pin(tab, ...server.keys);
  const { stages, shown } = await tab.evaluate(async (passphrase) => {
    const other = await window.kit.Wallet.open({ name: 'other' });
    const copy = async () => {
      const { bytes, leftOut } = await wallet.backup({ passphrase });
      await other.restore({ bytes, passphrase });
      return { leftOut, balance: await other.balance() };
    };
    await wallet.request({ issuer: 'club', count: 1, send: async () => [] });
    const pending = await copy();
    await wallet.request({ issuer: 'club', count: 1, send: window.kit.send });
    return { stages: [pending, await copy()], shown: await other.show({ issuer: 'club', context: 'a' }) };
  }, passphrase);
  const leftOut = { pending: 0, unshown: 0 };
  expect(stages).toMatchObject([
    { leftOut, balance: [{ pending: 1, ready: 0 }] },
    { leftOut, balance: [{ pending: 0, ready: 1 }] },
  ]);
  expect(server.keys[0]?.publicKey.verify({ token: shown.token, message: shown.message, context: 'a' })).toBe(
    true,
  );
});

test('a backup that cannot be opened says why, and changes nothing', async ({ tab }) => {
  const { bytes } = await tab.evaluate((passphrase) => wallet.backup({ passphrase }), passphrase);
  const flipped = (at: number, mask = 1) => bytes.map((byte, index) => (index === at ? byte ^ mask : byte));
  const withChecksum = (file: Uint8Array) => {
    file.set(createHash('sha256').update(file.subarray(0, -32)).digest(), file.length - 32);
    return file;
  };
  const cases: [string, Uint8Array, string?][] = [
    ['wrong-passphrase', bytes, 'another'],
    ['wrong-passphrase', withChecksum(flipped(17))],
    ['malformed', flipped(100)],
    ['malformed', Uint8Array.of(...bytes, 0)],
    ['malformed', withChecksum(flipped(14, 0x80))],
    ['malformed', withChecksum(flipped(15, 0x09))],
    ['truncated', bytes.slice(0, -1)],
    ['truncated', bytes.slice(0, 20)],
    ['truncated', new Uint8Array()],
    ['unsupported-version', flipped(13, 1)],
    ['malformed', withChecksum(flipped(13, 2))],
    ['wrong-passphrase', withChecksum(flipped(13, 3))],
    ['wrong-kind', flipped(0)],
  ];
  await openTab(tab, 'empty');
  const dump = () => tab.evaluate(() => window.kit.dump('pqveil-wallet/empty'));
  const before = await dump();
  for (const [code, bytes, typed = passphrase] of cases) {
    const options = { bytes, passphrase: typed };
    expect(await tab.evaluate((options) => window.kit.codeOf(wallet.restore(options)), options)).toBe(code);
  }
  const tooLarge = await tab.evaluate(() =>
    window.kit.codeOf(wallet.restore({ bytes: new Uint8Array((32 << 20) + 1), passphrase: 'a' })),
  );
  expect(tooLarge).toBe('too-large');
  expect(await dump()).toBe(before);
});
