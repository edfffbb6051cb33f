// Adds the wallet's backups and databases, unless they exist. tests/wallet/compat.spec.ts reads them.
import { existsSync, writeFileSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import { addFixture } from '../support/fixtures.js';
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
