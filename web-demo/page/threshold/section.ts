// Signs with a key that is split between this browser and two servers, and gets it back if the browser loses its share.
import { columns, el, lede } from '../dom.ts';
import { checkSignatures, followAccount } from './account.ts';
import { accountPanel } from './account-panel.ts';
import { partiesPanel } from './parties-panel.ts';
import { recoveryPanel } from './recovery-panel.ts';
import { controlServers } from './server.ts';
import { signPanel } from './sign-panel.ts';

const INTRODUCTION =
  'Your account’s key is split between this browser and two servers. The three sign together, and none of ' +
  'them ever sees the key. A refresh replaces every share and keeps the key.';

const LIMITS =
  'ECDSA itself is not post-quantum: a quantum computer could work the key out from the public key. Any two ' +
  'parties together hold the key, and here all three run on one machine.';

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const servers = await controlServers('list');
  const account = accountPanel(redraw);
  const signing = signPanel(redraw);
  const parties = partiesPanel(visit, redraw);
  const recovery = recoveryPanel(redraw);

  function drawAccount(): void {
    account.draw();
    signing.draw();
  }

  async function redraw(): Promise<void> {
    // The forms share one key, so what one has done can make another's outcome untrue.
    for (const view of [account, signing, parties, recovery]) view.clearStatus();
    drawAccount();
    await parties.draw(await controlServers('list').catch(() => undefined));
  }

  drawAccount();
  await parties.draw(servers);
  followAccount(redraw);
  root.append(
    lede(INTRODUCTION),
    el('p', { className: 'notice warn' }, LIMITS),
    columns(account.element, signing.element),
    columns(parties.element, recovery.element),
  );
  checkSignatures(visit).then(signing.draw, () => {});
}
