// What a backup or a restore did, in a visitor's words.
import type { Balance, LeftOut, Restored } from 'pqveil/wallet';
import { counted, formatTime } from '../format.ts';
import type { Outcome } from '../forms/panel.ts';
import { everything, inWords, isUsable, listed } from './holdings.ts';

const some = (counts: Record<string, number>) =>
  listed(Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : [])));

/** A sentence about `things`, unless there are none. */
const about = (things: string, sentence: (things: string) => string) => (things ? [sentence(things)] : []);

export function leftOutSentences({ unshown, pending }: LeftOut): string[] {
  const things = some({ 'unused ticket': unshown, 'unanswered request': pending });
  return about(things, (each) => `The backup leaves out ${each}, since a second copy could get you traced.`);
}

function unusableSentences(rows: Balance[]): string[] {
  const unusable = rows.filter((row) => !isUsable(row));
  const under = (isPinned: boolean) =>
    inWords(
      unusable.filter((row) => row.isPinned === isPinned),
      everything,
    );
  const unfinished = inWords(rows.filter(isUsable), ({ taken, pending }) => taken + pending);
  return [
    ...about(under(true), (each) => `You cannot spend ${each}, whose key the issuer has retired.`),
    ...about(under(false), (each) => `You cannot spend ${each}, whose key this wallet does not trust.`),
    ...about(
      unfinished,
      (each) => `It had sent ${each} without a confirmation, so a site may have taken that already.`,
    ),
  ];
}

export function restoreOutcome(restored: Restored): Outcome {
  const { addedBalance, cards, memberKeys, added, removedBalance, takenElsewhere, alreadySpent } = restored;
  const spendable = inWords(addedBalance.filter(isUsable), ({ ready }) => ready);
  const others = some({ card: cards, 'member key': memberKeys, 'signing key': added.signingKeys });
  const news = [
    spendable ? `It added ${spendable} that you can spend now.` : 'It added nothing that you can spend.',
    ...about(others, (each) => `It brought back ${each}.`),
  ];
  const losses = [
    ...unusableSentences(addedBalance),
    ...about(
      inWords(removedBalance, everything),
      (each) => `It removed ${each} from this wallet, which the other copy had spent.`,
    ),
    ...about(
      some({ item: takenElsewhere }),
      (each) => `It marked ${each} as sent, which the other copy had sent.`,
    ),
    ...about(some({ item: alreadySpent }), (each) => `It skipped ${each} that you have spent since.`),
    ...leftOutSentences(restored.leftOut),
  ];
  const caution = about(
    spendable,
    () =>
      'Another browser may have spent some since. A site refuses those, and the page then tries the next.',
  );
  const sentences = [
    `Restored the backup of ${formatTime(restored.createdAt)}.`,
    ...news,
    ...losses,
    ...caution,
  ];
  return [losses.length > 0 ? 'warn' : 'good', sentences.join(' ')];
}
