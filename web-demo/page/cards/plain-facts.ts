// The library describes any policy, so it quotes the names in it. These are the same facts about this card, in plain words.
import { BIRTH } from '../../shared/cards.ts';

const DATE = String.raw`(\d{4}-\d\d-\d\d)`;

const spellDate = (date: string) =>
  new Date(date).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' });

/** Each pattern must match a whole sentence, so that no part of what a site asks can be left out. */
const WORDINGS: [pattern: string, say: (...parts: string[]) => string][] = [
  ['You hold a credential from "([^"]+)"', (issuer) => `You hold a card from “${issuer}”.`],
  [`Your "${BIRTH}" is on or before ${DATE}`, (date) => `You were born on or before ${spellDate(date)}.`],
  [
    `Your "expires" is on or after ${DATE}`,
    (date) => `Your card is valid until ${spellDate(date)} or later.`,
  ],
  ['Your "country" is "([^"]+)"', (country) => `Your country is “${country}”.`],
  ['The value of your "country"', () => 'Your country:'],
  [
    'Your pseudonym at "[^"/]+/forum", which is the same on every visit and links them all',
    () => 'Your pseudonym at the forum, which is the same on every visit and links them all.',
  ],
  [
    String.raw`You are within the limit of (\d+) at "[^"/]+/forum/\d+-per-day" for "day:${DATE}T00"\. Visits within that limit are not linked`,
    (limit, date) =>
      `You are within the forum’s limit of ${limit} posts for ${spellDate(date)} (UTC). Your card does not link those posts.`,
  ],
];

/** A sentence that this page does not know stays as the library wrote it. */
export function plainFact(text: string): string {
  for (const [pattern, say] of WORDINGS) {
    const match = new RegExp(String.raw`^${pattern}\.$`).exec(text);
    if (match) return say(...match.slice(1));
  }
  return text;
}
