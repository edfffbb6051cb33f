import { createDecipheriv, createHash, pbkdf2Sync } from 'node:crypto';
import { expect } from '@playwright/test';
import { counts, openTab, test } from './support/wallet-library.js';

const passphrase = 'caf\u00e9 horse battery';

test('an old backup cannot get its owner traced, or revive what was spent', async ({ tab, server }) => {
  const { backup, shown } = await tab.evaluate(async (passphrase) => {
    const { site, send } = window.kit;
    await wallet.addSigningKey();
    await wallet.topUp({ ...site, count: 2 });
    await wallet.request({ issuer: 'club', count: 3, send });
    await wallet.request({ issuer: 'club', count: 1, send: async () => [] });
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
  expect([file.toString('latin1', 0, 14), file.readUInt32BE(14)]).toEqual(['pqveil-backup\x01', 600_000]);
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
    ['unsupported-version', flipped(13, 3)],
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
