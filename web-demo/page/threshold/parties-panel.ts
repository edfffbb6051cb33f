// Shows the three parties, and lets the visitor take one away to see what happens.
import { el, hint, listOr } from '../dom.ts';
import { actions, button, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { clearShare, hasShare } from './account.ts';
import { mayErase } from './may-erase.ts';
import { partyRows } from './rows.ts';
import { KEPT, NO_SHARE } from './sentences.ts';
import { controlServers, type Server } from './server.ts';

async function loseShare(wait: Wait): Promise<Outcome> {
  if (!(await hasShare(wait.signal))) return ['plain', NO_SHARE];
  const loss = 'This erases it, as clearing the site’s data would.';
  if (!(await mayErase('Clear this browser’s share?', loss, 'Clear it', wait))) return KEPT;
  await clearShare(wait.signal);
  return ['plain', 'The share is gone. Enter your recovery code to get the same key back.'];
}

export function partiesPanel(visit: AbortSignal, redraw: () => Promise<void>) {
  const list = el('div');
  const power = el('button');
  let areUp = false;

  async function switchServers({ signal }: Wait): Promise<Outcome> {
    const isStopping = areUp;
    await controlServers(isStopping ? 'stop' : 'start', signal);
    return [
      'plain',
      isStopping ? 'Party 2 is down. Try to sign.' : 'Both servers are up, with their shares.',
    ];
  }

  const view = panel({
    title: 'The parties',
    controls: [
      hint('Each server is a process with its own share on disk. Signing takes all three.'),
      list,
      actions(
        power,
        button('Clear this browser’s share', () => view.run(loseShare)),
      ),
    ],
    submit: switchServers,
    redraw,
  });

  return {
    ...view,
    async draw(servers: Server[] | undefined): Promise<void> {
      areUp = servers?.every(({ isUp }) => isUp) ?? false;
      power.textContent = areUp ? 'Stop party 2' : 'Start the servers';
      list.replaceChildren(listOr('', partyRows(await hasShare(visit).catch(() => false), servers)));
    },
  };
}
