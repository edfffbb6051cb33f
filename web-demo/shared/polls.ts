// What the group's server and its members' pages must agree on.

/** Members whom the server plays, so that one visitor has others to hide among. */
export const SAMPLE_MEMBERS = 11;
/** How many of them vote in each poll. */
export const SAMPLE_VOTERS = 7;

const MAX_CHOICES = 8;
const MAX_TEXT_LENGTH = 200;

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
  if (question.trim() === '') return 'Write a question first.';
  if (choices.length < 2 || choices.length > MAX_CHOICES)
    return `Write 2 to ${MAX_CHOICES} choices, one on each line.`;
  if ([question, ...choices].some((text) => [...text].length > MAX_TEXT_LENGTH))
    return `The question and each choice may have at most ${MAX_TEXT_LENGTH} characters.`;
  return undefined;
}
