// What the group's server and its members' pages must agree on.
import { textProblem } from './text.ts';

/** Members whom the server plays, so that one visitor has others to hide among. */
export const SAMPLE_MEMBERS = 11;
/** How many of them vote in each poll. */
export const SAMPLE_VOTERS = 7;

const MAX_CHOICES = 8;
export const MAX_TEXT_LENGTH = 200;

export interface Group {
  /** Their public keys. */
  members: string[];
  /** Newest first. */
  polls: { id: string; number: number; question: string }[];
}

export interface Terms {
  question: string;
  choices: string[];
}

/** The demo's own limits. `Poll.create()` checks the rest. */
export function pollProblem({ question, choices }: Terms): string | undefined {
  const ofQuestion = textProblem('question', question, MAX_TEXT_LENGTH);
  if (ofQuestion) return ofQuestion;
  if (choices.length < 2 || choices.length > MAX_CHOICES)
    return `Write 2 to ${MAX_CHOICES} choices, one on each line.`;
  return choices
    .map((text, at) => textProblem(`text of choice ${at + 1}`, text, MAX_TEXT_LENGTH))
    .find(Boolean);
}
