// Adds the wallet's backup and database, unless they exist. tests/e2e/wallet-library-compat.spec.ts reads them.
import { existsSync, writeFileSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import { withHarness } from '../e2e/wallet-harness/launch.js';
import { addFixture } from './fixtures.js';

const databaseFile = new URL('v1/wallet-database.json', import.meta.url);
const key = await IssuerKey.generate();

async function fill(publicKey) {
  const { Wallet, send, dump } = window.kit;
  const [issuer, passphrase] = ['issuer.example', 'a stored passphrase'];
  const wallet = await Wallet.open({ name: 'main' });
  await wallet.pin({ issuer, url: location.origin, keys: [publicKey] });
  await wallet.topUp({ issuer, originNames: ['site.example'], count: 1 });
  await wallet.pin({ issuer, url: 'https://issuer.example', keys: [publicKey] });
  await wallet.request({ issuer, count: 3, send });
  let pendingRequest;
  const keep = async ({ requests }) => {
    [pendingRequest] = requests;
    return [];
  };
  await wallet.request({ issuer, count: 1, send: keep });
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

if (!existsSync(databaseFile)) {
  await withHarness(key, async (page) => {
    const { text, bytes, database } = await page.evaluate(fill, key.publicKey.toText());
    addFixture('wallet-backup', { text: { ...text, issuerKey: key.toText() }, bytes });
    writeFileSync(databaseFile, `${JSON.stringify(JSON.parse(database), null, 2)}\n`);
  });
}
