// What the servers ask of a visitor's text.

export const MAX_POST_LENGTH = 280;

/** Why a text would be refused, if it would. `limit` is in characters. */
export function textProblem(noun: string, text: string, limit: number): string | undefined {
  if (text.trim() === '') return `Write the ${noun} first.`;
  // A database would store another character in its place.
  if (/\p{Surrogate}/u.test(text)) return `The ${noun} has a broken character. Remove it and try again.`;
  const excess = [...text].length - limit;
  if (excess <= 0) return undefined;
  const amount = excess === 1 ? '1 character' : `${excess.toLocaleString('en')} characters`;
  return `The ${noun} is too long. Shorten it by ${amount}.`;
}
