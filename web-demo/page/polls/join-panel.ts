import { SAMPLE_MEMBERS } from '../../shared/polls.ts';
import { el, hint } from '../dom.ts';
import { counted } from '../format.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { post } from '../http.ts';
import type { Model } from './model.ts';

export function joinPanel(model: Model, refresh: () => Promise<void>) {
  const { members } = model.wallet;
  const standing = el('p');
  let hasJoined = false;

  async function join({ signal }: Wait): Promise<Outcome> {
    if (model.isMember) return ['plain', 'You are a member already.'];
    // The key is stored before it is sent, and made once, so neither a retry nor a second tab joins twice.
    const { publicKey } = await navigator.locks.request(
      'pqveil-demo/polls/key',
      async () => (await members.keys())[0] ?? members.addKey({ label: 'The demo’s group' }),
    );
    await post('polls/join', { publicKey }, signal).catch(async (error) => {
      // Perhaps only the reply was lost.
      await model.load(signal).catch(() => {});
      if (!model.group?.members.includes(publicKey)) throw error;
    });
    model.addMember(publicKey);
    hasJoined = true;
    return ['good', 'You have joined. You can vote in every poll that opens from now on.'];
  }

  const view = panel({
    title: '1. Join the group',
    controls: [
      hint(
        'Your wallet makes a key, and sends the group only its public half. The server plays ' +
          `${SAMPLE_MEMBERS} other members, so that you can try this alone.`,
      ),
      standing,
      actions(submitButton('Join')),
    ],
    submit: join,
    redraw: refresh,
  });

  return {
    ...view,
    draw(): void {
      const { group, isMember } = model;
      // A failure must not stand beside the news that the visitor has joined after all.
      if (isMember && !hasJoined) view.clearStatus();
      hasJoined ||= isMember;
      const you = isMember ? 'You are one of them.' : 'You are not one of them yet.';
      standing.textContent = group ? `The group has ${counted(group.members.length, 'member')}. ${you}` : '';
    },
  };
}
