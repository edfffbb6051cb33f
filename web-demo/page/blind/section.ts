// Lays out the blind credentials section and connects its wallet to its views.
import { IssuerPublicKey, PqveilError } from 'pqveil/blind';
import { card, el, hint } from '../dom.js';
import { shortId } from '../format.js';
import { measurementTable } from '../measurements.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { seenView } from './seen-view.js';
import { issuer, site } from './server.js';
import { type Entry, openStore } from './store.js';
import { type Step, Wallet } from './wallet.js';
import { walletView } from './wallet-view.js';

const INTRODUCTION =
  'An issuer signs a credential without seeing it. You spend it later at a site, which checks the ' +
  'signature but cannot tell which request it came from, even with the issuer’s help.';

const LIMITS =
  'Forgery is meant to be hard even for a quantum computer, under One-More-MAYO, a new assumption. ' +
  'The cryptography hides neither your network address nor when you act, and this wallet trusts ' +
  'the first issuer key it sees.';

const STEPS: Record<Step, { name: string; detail: string }> = {
  request: { name: 'Request', detail: 'Your browser blinds a nonce' },
  issue: { name: 'Issue', detail: 'The issuer signs the request' },
  finalize: { name: 'Finalize', detail: 'Your browser keeps the credential' },
  show: { name: 'Show', detail: 'Your browser makes a token' },
  verify: { name: 'Verify', detail: 'The site checks the token' },
};

export async function mount(root: HTMLElement): Promise<void> {
  const measurements = measurementTable(STEPS);
  const wallet = new Wallet(await openStore(), measurements.record);
  // Without WebAssembly or a key nothing below can work, so fail before drawing it.
  await wallet.pinnedKey();

  const { status, run } = taskRunner(root, redraw);
  const seen = seenView();
  const view = walletView(
    {
      obtain: () => run(async () => finish(wallet, await wallet.request())),
      finish: ({ id }) => run(() => finish(wallet, id)),
      spend: ({ id }, note) => run(() => spend(wallet, id, note)),
      remove: (entry) => run(() => remove(wallet, entry)),
      trust: (publicKey) => run(() => trust(wallet, publicKey)),
    },
    status,
  );

  let published: IssuerPublicKey | undefined;

  async function askServer(): Promise<void> {
    const [key, ...logs] = await Promise.all([issuer.publishedKey(), issuer.seen(), site.seen()]);
    published = await IssuerPublicKey.fromText(key);
    seen.draw(...logs);
  }

  async function redraw(): Promise<void> {
    try {
      await askServer();
    } finally {
      // The wallet is local, so it is drawn even when the server is away.
      const pinned = await wallet.pinnedKey();
      const replacement = published?.keyId === pinned.keyId ? undefined : published;
      view.draw({ entries: await wallet.entries(), pinned, replacement });
    }
  }

  const caveat = hint('Single runs, so first calls are slow. Times leave out the network.');
  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el(
      'div',
      { className: 'columns' },
      view.element,
      card('Sizes and timings', measurements.element, caveat),
    ),
    seen.element,
    hint(LIMITS),
  );
  await run(async () => ['plain', 'Credentials stay in this browser, also after a reload.']);
}

async function finish(wallet: Wallet, id: string): Promise<Outcome> {
  await wallet.finish(id);
  return ['good', `Credential ${shortId(id)} is ready to spend.`];
}

async function spend(wallet: Wallet, id: string, note: string): Promise<Outcome> {
  try {
    return (await wallet.spend(id, note)) === 'accepted'
      ? ['good', `The site accepted credential ${shortId(id)}. Now try to spend it again.`]
      : ['bad', `The site refused credential ${shortId(id)}: it was already spent.`];
  } catch (error) {
    if (!(error instanceof PqveilError && error.code === 'already-shown')) throw error;
    return ['bad', `Credential ${shortId(id)} was already shown for another note. Nothing was sent.`];
  }
}

async function remove(wallet: Wallet, { id, state }: Entry): Promise<Outcome> {
  const name = `Credential ${shortId(id)}`;
  if (state !== 'spent' && !confirm(`${name} has not been spent. Remove it for good?`)) {
    return ['plain', `${name} was kept.`];
  }
  await wallet.remove(id);
  return ['plain', `${name} was removed.`];
}

async function trust(wallet: Wallet, publicKey: IssuerPublicKey): Promise<Outcome> {
  await wallet.pin(publicKey);
  return ['good', 'The wallet has pinned the new key.'];
}
