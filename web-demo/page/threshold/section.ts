// Signs with a key that is split between this browser and two servers, and gets it back if the browser loses its share.
import { card, el, hint, listOr } from '../dom.js';
import { saved } from '../forms/saved.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { clearShare, createAccount, hasShare, refresh, savedAccount, sign } from './account.js';
import { button, form, mayErase } from './controls.js';
import { NO_SHARE, sentenceFor } from './problems.js';
import { KEPT, type Perform, REPLACES, recoveryCard } from './recovery-card.js';
import { partyRows, signatureRow } from './rows.js';
import { controlServers } from './server.js';

const INTRODUCTION =
  'Your account’s key is split between this browser and two servers. The three sign together, and none of ' +
  'them ever sees the key. A refresh replaces every share and keeps the key.';

const LIMITS =
  'ECDSA itself is not post-quantum: a quantum computer could work the key out from the public key. Any two ' +
  'parties together hold the key, and here all three run on one machine.';

const MAX_MESSAGE_LENGTH = 280;
const FULL = 'The servers have no room for another account.';

const draft = saved<string>('threshold/message');

export async function mount(root: HTMLElement): Promise<void> {
  let servers = await controlServers('list');
  const { status, run } = taskRunner(root, draw);
  const perform: Perform = (task, refusal) =>
    run(() => task().catch((error): Outcome => ['bad', sentenceFor(error, refusal)]));
  const recovery = recoveryCard(perform);

  const keyBox = el('textarea', { className: 'encoded', rows: 2, readOnly: true });
  const messageBox = el('input', {
    value: draft.read() ?? 'Pay 5 coins to the bakery.',
    maxLength: MAX_MESSAGE_LENGTH,
    oninput: () => draft.write(messageBox.value),
  });
  const [epoch, parties, signatures] = [el('p'), el('div'), el('div')];
  const power = button('', () => perform(switchServers));
  const areUp = () => servers.every(({ isUp }) => isUp);

  async function draw(): Promise<void> {
    const account = savedAccount();
    keyBox.value = account?.publicKey ?? '';
    epoch.textContent = account?.epoch ? `The shares are of epoch ${account.epoch}.` : 'There is no key yet.';
    signatures.replaceChildren(listOr('Nothing is signed yet.', account?.signatures.map(signatureRow) ?? []));
    recovery.draw();
    // A list that does not arrive must not hide the outcome of the task before it.
    servers = await controlServers('list').catch(() => servers);
    parties.replaceChildren(listOr('', partyRows(await hasShare().catch(() => false), servers)));
    power.textContent = areUp() ? 'Stop party 2' : 'Start the servers';
  }

  async function signMessage(): Promise<Outcome> {
    const { isValid, epoch } = await sign(messageBox.value);
    if (!isValid) return ['bad', 'The signature does not verify.'];
    return ['good', `The three parties signed in epoch ${epoch}, and the signature verifies.`];
  }

  async function refreshShares(): Promise<Outcome> {
    const { epoch, isSameKey } = await refresh();
    if (!isSameKey) return ['bad', 'The public key has changed.'];
    return ['good', `Every share is new in epoch ${epoch}, and the public key is the same.`];
  }

  async function switchServers(): Promise<Outcome> {
    const action = areUp() ? 'stop' : 'start';
    await controlServers(action);
    return [
      'plain',
      action === 'stop' ? 'Party 2 is down. Try to sign.' : 'Both servers are up, with their shares.',
    ];
  }

  async function greet(): Promise<Outcome> {
    return ['plain', (await hasShare()) ? 'Sign, refresh the shares, and sign again.' : NO_SHARE];
  }

  async function startOver(): Promise<Outcome> {
    if (!(await mayErase('Make a new account?', REPLACES, 'Replace my account'))) return KEPT;
    await createAccount();
    return ['good', 'This is a new account, with a new key. Save its recovery code.'];
  }

  async function loseShare(): Promise<Outcome> {
    if (!(await hasShare())) return ['plain', NO_SHARE];
    const loss = 'This erases it, as clearing the site’s data would.';
    if (!(await mayErase('Clear this browser’s share?', loss, 'Clear it'))) return KEPT;
    await clearShare();
    return ['plain', 'The share is gone. Enter your recovery code to get the same key back.'];
  }

  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el('p', { className: 'notice warn' }, LIMITS),
    el(
      'div',
      { className: 'columns' },
      card(
        'Your account',
        el('label', {}, 'Public key', keyBox),
        epoch,
        form(
          el('label', {}, 'Message', messageBox),
          'Sign',
          () => perform(signMessage),
          button('Refresh the shares', () => perform(refreshShares)),
          button('New account', () => perform(startOver, FULL)),
        ),
      ),
      card(
        'The parties',
        hint('Each server is a process with its own share on disk. Signing takes all three.'),
        parties,
        el(
          'div',
          { className: 'actions' },
          power,
          button('Clear this browser’s share', () => perform(loseShare)),
        ),
      ),
    ),
    recovery.element,
    card(
      'Signatures',
      hint('ECDSA on secp256k1 with SHA-256, each checked by Node’s own verifier.'),
      signatures,
    ),
    status,
  );
  await perform(greet);
}
