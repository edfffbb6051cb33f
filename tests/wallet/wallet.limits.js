// The wallet and the browser's share store: the built package, bundled and run in Chromium.
import { IssuerKey, PqveilError } from 'pqveil/blind';
import { BalanceKey, IssuerKey as CardKey } from 'pqveil/credential';
import { generateNextKey } from 'pqveil/privacy-pass';
import { backupOf, KiB, MiB, members } from '../limits/sizes.js';
import { allowTypeScript } from '../support/typescript.js';

let tab;

/** One browser for the process, which it ends with. */
async function launch() {
  await allowTypeScript();
  const { withHarness } = await import('./support/page/launch.js');
  const key = await IssuerKey.generate();
  return new Promise((resolve, reject) => {
    const keep = (page) => new Promise(() => resolve({ page, key: key.publicKey.toText() }));
    withHarness(key, keep, new URL('../limits/page/', import.meta.url)).catch(reject);
  });
}

/** A new wallet, with the page's own server pinned as its issuer. */
async function openWallet(key) {
  globalThis.wallet?.close();
  globalThis.wallet = await kit.Wallet.open({ name: crypto.randomUUID() });
  await wallet.pin({ issuer: location.host, url: location.origin, keys: [key] });
}

/** `inPage({ size, key, made })` runs in the page and gives the call to time. `made` is from `make(size)`, in Node. */
const inBrowser = (name, sizes, inPage, make) => ({
  name: `in Chromium, ${name}`,
  ...sizes,
  needsBrowser: true,
  async prepare(size) {
    tab ??= await launch();
    await tab.page.evaluate(openWallet, tab.key);
    const call = await tab.page.evaluateHandle(inPage, { size, key: tab.key, made: await make?.(size) });
    return async () => {
      const code = await call.evaluate((run) => kit.codeOf(run()));
      if (code !== 'no error') throw new PqveilError(code, 'The page refused it.');
    };
  },
});

const NAME = { usual: 10, limit: 256 };

const NAMES = [
  inBrowser("a wallet's name", NAME, ({ size }) => async () => {
    const name = '€'.repeat(size);
    await (await kit.Wallet.open({ name })).addSigningKey();
    await kit.Wallet.delete({ name });
  }),
  inBrowser("a share store's name", NAME, ({ size }) => async () => {
    const store = await kit.BrowserShareStore.open({ name: '€'.repeat(size) });
    await store.save(new Uint8Array(8));
    await store.destroy();
  }),
  inBrowser(
    "a signing key's label",
    NAME,
    ({ size }) =>
      () =>
        wallet.addSigningKey({ label: '€'.repeat(size) }),
  ),
  // Some capitals are longer in lower case, which is how a name is stored.
  ...['a', 'İ'].map((letter) =>
    inBrowser(
      `an issuer's name of ${letter}`,
      { usual: 20, limit: letter === 'a' ? 260 : 130 },
      ({ size, key, made }) =>
        async () => {
          const { issuer } = await wallet.pin({ issuer: made.repeat(size), keys: [key] });
          await wallet.request({ issuer, count: 1, send: kit.send }).catch((error) => {
            throw new Error(`The pin cannot be used: ${error.message}`);
          });
        },
      () => letter,
    ),
  ),
  inBrowser("an issuer's url", { usual: 30, limit: MiB }, ({ size, key }) => {
    const url = `${location.origin}/`.padEnd(size, 'a');
    return () => wallet.pin({ issuer: 'club', url, keys: [key] });
  }),
  inBrowser("a token's id", { usual: 64, limit: MiB, within: ['not-found'] }, ({ size }) => {
    const id = 'a'.repeat(size);
    return () => wallet.confirm({ id });
  }),
];

const CREDENTIALS = [
  inBrowser(
    'pinned keys',
    { usual: 1, limit: 4, beyond: 'too-many-keys' },
    ({ made }) =>
      () =>
        wallet.pin({ issuer: 'club', keys: made }),
    async (size) => {
      const beside = [];
      while (beside.length < size) beside.push((await generateNextKey({ beside })).publicKey);
      return beside.map((key) => key.toText());
    },
  ),
  inBrowser("a pinned key's text", { usual: 2 * KiB, limit: MiB }, ({ size, key }) => {
    const keys = [key.padEnd(size)];
    return () => wallet.pin({ issuer: 'club', keys });
  }),
  inBrowser(
    "a pinned key's bytes",
    { usual: 2 * KiB, limit: 2 * MiB, within: ['malformed'] },
    ({ size, made }) => {
      const bytes = new Uint8Array(size);
      bytes.set(made);
      return () => wallet.pin({ issuer: 'club', keys: [bytes] });
    },
    async () => [...(await IssuerKey.generate()).publicKey.toBytes()],
  ),
  inBrowser(
    'credentials in one call, and their backup',
    { usual: 10, limit: 10_000, cpuSeconds: 600 },
    ({ size }) =>
      async () => {
        await wallet.topUp({ ...kit.site, count: size, batchSize: 100 });
        const { bytes } = await wallet.backup({ passphrase: 'a' });
        const other = await kit.Wallet.open({ name: crypto.randomUUID() });
        await other.restore({ bytes, passphrase: 'a' });
        const [{ ready }] = await other.balance();
        if (ready !== size) throw new Error(`${ready} are ready.`);
      },
  ),
  inBrowser("a wallet's batchSize", { usual: 2, limit: 100 }, ({ size }) => async () => {
    const { added } = await wallet.request({
      issuer: location.host,
      count: size,
      batchSize: size,
      send: kit.send,
    });
    if (added !== size) throw new Error(`${added} were added.`);
  }),
  inBrowser("a top-up's originNames", { usual: 1, limit: 64 }, ({ size }) => {
    const originNames = Array(size).fill('a'.repeat(253));
    return () => wallet.topUp({ issuer: location.host, originNames, count: 1 });
  }),
  inBrowser(
    'a response from send()',
    { usual: KiB, limit: 2 * MiB, within: ['invalid-response'] },
    ({ size }) => {
      const responses = [new Uint8Array(size)];
      return () => wallet.request({ issuer: location.host, count: 1, send: async () => responses });
    },
  ),
  inBrowser("a showing's context", { usual: 100, limit: MiB }, async ({ size }) => {
    const [issuer, context] = [location.host, new Uint8Array(size)];
    await wallet.request({ issuer, count: 1, send: kit.send });
    return async () => wallet.recover({ id: (await wallet.show({ issuer, context })).id });
  }),
  inBrowser('history', { usual: 10, largest: 400 }, ({ size }) => async () => {
    await wallet.topUp({ ...kit.site, count: size, batchSize: 1 });
    const { length } = await wallet.history();
    if (length !== Math.min(size, 200)) throw new Error(`It has ${length} entries.`);
  }),
];

const POCKETS = { cards: CardKey, credits: BalanceKey };
const keyFor = async (pocket) =>
  (await POCKETS[pocket].generate({ name: 'id.localhost', schema: { born: 'date' } })).publicKey.toText();

const CARDS = [
  ...Object.keys(POCKETS).flatMap((pocket) => [
    inBrowser(
      `pinned keys of ${pocket}`,
      { usual: 1, limit: 4, beyond: 'too-many-keys' },
      ({ made }) =>
        () =>
          wallet[made.pocket].pin({ url: 'http://id.localhost', keys: made.keys }),
      async (size) => ({
        pocket,
        keys: await Promise.all(Array.from({ length: size }, () => keyFor(pocket))),
      }),
    ),
    inBrowser(
      `the text of a pinned key of ${pocket}`,
      { usual: 128 * KiB, limit: MiB },
      ({ size, made }) => {
        const keys = [made.key.padEnd(size)];
        return () => wallet[made.pocket].pin({ url: 'http://id.localhost', keys });
      },
      async () => ({ pocket, key: await keyFor(pocket) }),
    ),
  ]),
  // Nothing is pinned, so a name within the limit gets as far as that check.
  inBrowser(
    'the name of an issuer of cards',
    { usual: 20, limit: 260, within: ['untrusted-key'] },
    ({ size }) =>
      () =>
        wallet.cards.get({ issuer: 'a'.repeat(size) }),
  ),
  inBrowser(
    'the name of an order of credits',
    { usual: 36, limit: 1024, within: ['untrusted-key'] },
    ({ size }) =>
      () =>
        wallet.credits.buy({ issuer: 'id.localhost', order: '€'.repeat(size) }),
  ),
  inBrowser("an id among a wallet's cards", { usual: 101, limit: MiB, within: ['not-found'] }, ({ size }) => {
    const id = 'a'.repeat(size);
    return () => wallet.cards.renew({ id });
  }),
  inBrowser('a form that is sent with cards', { usual: 10 * KiB, largest: 32 * MiB }, ({ size }) => {
    const body = new FormData();
    // Dashes are the slowest bytes in which to look for a boundary.
    body.set('file', new Blob(['-'.repeat(size)]));
    return () => wallet.cards.fetch('/open', { method: 'POST', body, consent: () => false });
  }),
];

const SIGNING = [
  ...['bytes', 'a Blob'].map((form) =>
    inBrowser(
      `a message to sign, as ${form}`,
      { usual: 100, largest: 64 * MiB },
      async ({ size, made }) => {
        const [{ keyId }, bytes] = [await wallet.addSigningKey(), new Uint8Array(size)];
        const message = made === 'bytes' ? bytes : new Blob([bytes]);
        return () => wallet.sign({ keyId, message });
      },
      () => form,
    ),
  ),
  inBrowser("a signature's context", { usual: 100, limit: MiB }, async ({ size }) => {
    const [{ keyId }, context] = [await wallet.addSigningKey(), new Uint8Array(size)];
    return () => wallet.sign({ keyId, message: '', context });
  }),
  inBrowser(
    "a ring's members",
    { usual: 100, limit: 65_536 },
    async ({ made: { key, ring } }) => {
      const { keyId } = await wallet.addSigningKey({ key });
      return () => wallet.sign({ keyId, message: '', ring });
    },
    async (size) => {
      const { key, keys } = await members(Math.min(size, 100_000));
      return { key: key.toText(), ring: keys.map((each) => each.toText()).join('\n') };
    },
  ),
  inBrowser("a ring's text", { usual: 10 * KiB, limit: 16 * MiB }, async ({ size }) => {
    const { keyId, publicKey } = await wallet.addSigningKey();
    const ring = publicKey.padEnd(size, '\n');
    return () => wallet.sign({ keyId, message: '', ring });
  }),
];

const BACKUPS = [
  inBrowser('a passphrase', { usual: 30, limit: 4096 }, ({ size }) => async () => {
    const passphrase = ''.padEnd(size, '\u0301\u0316');
    await wallet.restore({ bytes: (await wallet.backup({ passphrase })).bytes, passphrase });
  }),
  inBrowser(
    'a backup to restore',
    { usual: 100 * KiB, limit: 32 * MiB, cpuSeconds: 300 },
    ({ size, made }) => {
      const bytes = made ? Uint8Array.fromBase64(made) : new Uint8Array(size);
      return () => wallet.restore({ bytes, passphrase: 'a' });
    },
    // The package makes none past the limit.
    async (size) => size <= 32 * MiB && Buffer.from(await backupOf(size)('a')).toString('base64'),
  ),
];

export const inputs = [...NAMES, ...CREDENTIALS, ...CARDS, ...SIGNING, ...BACKUPS];
