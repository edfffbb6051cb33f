// What the page, the card's issuer and the two sites must agree on.

export const ISSUER_PATH = '/api/cards/issuer';

/** Stands in for a login. A cookie would also reach the sites, which share the issuer's address here. */
export const PERSON_HEADER = 'Demo-Person';

export const COUNTRIES = /** @type {const} */ ([
  'Brazil',
  'Canada',
  'France',
  'Germany',
  'India',
  'Japan',
  'Nigeria',
  'United Kingdom',
  'United States',
  'Another country',
]);

/** The wallet's descriptions quote an attribute's name, so this one is in plain words. */
export const BIRTH = 'date of birth';
export const ADULT_AGE = 18;
export const POSTS_A_DAY = 5;
export const MAX_POST_LENGTH = 280;
const MAX_NAME_LENGTH = 100;
const EARLIEST_BIRTH = '1900-01-01';

/**
 * What a visitor tells the issuer.
 * @typedef {{ name: string, born: string, country: string }} Person
 */

/**
 * One thing that a site learned: a sentence, and the value that it speaks of.
 * @typedef {{ text: string, value?: string | undefined }} Fact
 */

/**
 * A site's answer to a showing. `member` is a forum account's number, and `isNew` says that this showing made it.
 * @typedef {{ at: number, learned: Fact[], member?: number, isNew?: boolean }} Answer
 */

/**
 * `member` is null for an anonymous post.
 * @typedef {{ number: number, member: number | null, text: string, at: number }} Post
 */

/** @param {string} text */
export const lengthOf = (text) => [...text].length;

/**
 * @param {string} noun
 * @param {string} text
 * @param {number} limit
 */
function textProblem(noun, text, limit) {
  if (text.trim() === '') return `Write a ${noun} first.`;
  if (/\p{Surrogate}/u.test(text)) return `The ${noun} has a broken character. Remove it and try again.`;
  const length = lengthOf(text);
  return length > limit ? `The ${noun} has ${length} characters. Shorten it to ${limit}.` : undefined;
}

/**
 * Why the forum would refuse a post, if it would.
 * @param {string} text
 */
export const postProblem = (text) => textProblem('post', text, MAX_POST_LENGTH);

/** @param {string} born */
function birthProblem(born) {
  const time = Date.parse(born);
  // The parser rolls 30 February over into March.
  if (Number.isNaN(time) || new Date(time).toISOString().slice(0, 10) !== born)
    return 'Enter a whole date of birth, with its day, month and year.';
  return born < EARLIEST_BIRTH || time > Date.now() ? 'Enter a date of birth from 1900 to today.' : undefined;
}

/**
 * The first field that the issuer would refuse, and why.
 * @param {Person} person
 * @returns {[field: keyof Person, problem: string] | undefined}
 */
export function personProblem({ name, born, country }) {
  const ofName = textProblem('name', name, MAX_NAME_LENGTH);
  if (ofName) return ['name', ofName];
  const ofBirth = birthProblem(born);
  if (ofBirth) return ['born', ofBirth];
  return COUNTRIES.some((each) => each === country) ? undefined : ['country', 'Choose a country.'];
}
