import { type BallotInfo, PqveilError } from 'pqveil/wallet';
import { el, hint } from '../dom.ts';
import { counted } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { saved } from '../forms/saved.ts';
import type { ChosenPoll, Model } from './model.ts';

const TOO_LATE = 'You were not a member when this poll opened, so you cannot vote in it. Open a new one.';
const WALLET_REFUSED =
  'You have voted in this poll, so your wallet sent no second ballot. ' +
  'To see the box refuse one too, press “Forget my vote” and vote again.';
const BOX_REFUSED = 'The ballot box refused your second vote: it has seen your tag. Your first vote stands.';
const FORGETTING =
  'The box keeps any ballot that it has, and your wallet no longer shows how you voted. ' +
  'Vote again then, as a cheat would, to see the box itself refuse you.';

function standingOf({ outcome, choice }: BallotInfo): (Node | string)[] {
  const quoted = el('q', {}, choice);
  if (outcome === 'accepted') return ['You voted for ', quoted, '. The box has your ballot.'];
  if (outcome === 'refused')
    return ['Your ballot for ', quoted, ' does not count, since you had voted before.'];
  return ['The box has not confirmed your ballot for ', quoted, '. Send it again: it counts only once.'];
}

function accepted({ isRepeat }: { isRepeat: boolean }): Outcome {
  return ['good', isRepeat ? 'The box has your ballot. It counts once.' : 'Your vote is in the box.'];
}

function refusal(held: BallotInfo | undefined): Outcome {
  if (held?.outcome === 'accepted') return ['bad', WALLET_REFUSED];
  if (held?.outcome === 'unconfirmed')
    return ['bad', 'Your first ballot may have arrived, so your wallet sent no other. Send that one again.'];
  return ['bad', BOX_REFUSED];
}

/** The answer that is ticked in a poll. */
const ticked = (pollId: string) => saved<string>(`polls/ticked/${pollId}`);

export function votePanel(model: Model, redraw: () => Promise<void>) {
  const { members } = model.wallet;
  const paper = el('fieldset');
  const about = hint();
  const standing = el('p', { hidden: true });
  const again = button('Send it again', () => view.run(resend));
  const forget = button('Forget my vote', () => view.run(forgetVote));
  let drawn: string | undefined;
  let isSending = false;

  async function sending(send: () => Promise<{ isRepeat: boolean }>): Promise<Outcome> {
    const { id, question } = model.poll as ChosenPoll;
    isSending = true;
    const [tone, text] = await send().then(accepted, async (error) => {
      if (!(error instanceof PqveilError && error.code === 'already-used')) throw error;
      // The wallet knows best who refused: another tab may have voted meanwhile.
      await model.readWallet();
      return refusal(model.ballots.find(({ pollId }) => pollId === id));
    });
    // The visitor may have turned to another poll while this one was slow.
    return [tone, model.poll?.id === id ? text : `In the poll “${question}”: ${text}`];
  }

  async function vote({ signal }: Wait): Promise<Outcome> {
    const { id, file, choices, keyIds } = model.poll as ChosenPoll;
    const keyId = model.ballot?.keyId ?? keyIds[0];
    if (!keyId) return ['bad', TOO_LATE];
    const choice = choices[Number(paper.querySelector<HTMLInputElement>(':checked')?.value)];
    if (choice === undefined) return ['bad', 'Choose an answer first.'];
    return sending(() =>
      members.vote({ keyId, poll: file, choice, url: `/api/polls/${id}/ballots`, signal }),
    );
  }

  function resend({ signal }: Wait): Promise<Outcome> {
    return sending(() => members.resend({ id: model.ballot?.id ?? '', signal }));
  }

  async function forgetVote({ signal, forVisitor }: Wait): Promise<Outcome> {
    const { id, pollId } = model.ballot as BallotInfo;
    const question = { title: 'Make your wallet forget your vote?', terms: [el('p', {}, FORGETTING)] };
    if (!(await forVisitor(ask({ ...question, no: 'Keep it', yes: 'Forget it', signal }))))
      return ['plain', 'Your wallet keeps its record of your vote.'];
    await members.forgetBallot({ id });
    ticked(pollId).write(undefined);
    return ['plain', 'Your wallet has forgotten your vote. The box has not: try to vote again.'];
  }

  const submit = submitButton('Vote');
  const view = panel({
    title: '3. Vote',
    controls: [about, paper, standing, actions(submit, again, forget)],
    submit: vote,
    redraw() {
      isSending = false;
      return redraw();
    },
  });

  function drawPaper({ id, question, choices }: ChosenPoll): void {
    const rows = choices.map((choice, index) => {
      const checked = choice === (model.ballot?.choice ?? ticked(id).read());
      const radio = el('input', { type: 'radio', name: 'choice', value: String(index), checked });
      radio.oninput = () => {
        ticked(id).write(choice);
        // Or a reload would show whichever poll is the newest by then.
        model.choose(id);
      };
      return el('label', { className: 'choice' }, radio, el('span', {}, choice));
    });
    paper.replaceChildren(el('legend', {}, question), ...rows);
    view.clearStatus();
  }

  return {
    ...view,
    draw(): void {
      const { poll, ballot } = model;
      view.element.hidden = !poll;
      if (!poll) return;
      if (drawn !== poll.id) drawPaper(poll);
      drawn = poll.id;
      about.textContent = poll.keyIds.length
        ? `Your ballot proves that one of ${counted(poll.size, 'member')} cast it, and not which.`
        : TOO_LATE;
      // Every ballot is unconfirmed while it is on its way, which is no cause for a warning.
      if (isSending) return;
      const tone = { accepted: 'plain', unconfirmed: 'warn', refused: 'plain' }[
        ballot?.outcome ?? 'accepted'
      ];
      Object.assign(standing, { hidden: !ballot, className: `notice ${tone}` });
      standing.replaceChildren(...(ballot ? standingOf(ballot) : []));
      const focused = document.activeElement as HTMLElement | null;
      // A refresh or another tab may have settled the ballot, and then the failure no longer holds.
      if (!again.hidden && ballot?.outcome !== 'unconfirmed') view.clearStatus();
      again.hidden = ballot?.outcome !== 'unconfirmed';
      forget.hidden = !ballot || !again.hidden;
      if (focused?.hidden) submit.focus();
    },
  };
}
