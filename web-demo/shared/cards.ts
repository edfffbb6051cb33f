// What the page, the card's issuer and the two sites must agree on.
import { textProblem } from './text.ts';

export const ISSUER_PATH = '/api/cards/issuer';

/** Stands in for a login. A cookie would also reach the sites, which share the issuer's address here. */
export const PERSON_HEADER = 'Demo-Person';

export const COUNTRIES = [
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
] as const;

/** The wallet's descriptions quote an attribute's name, so this one is in plain words. */
export const BIRTH = 'date of birth';
export const ADULT_AGE = 18;
export const POSTS_A_DAY = 5;
const MAX_NAME_LENGTH = 100;
const EARLIEST_BIRTH = '1900-01-01';

/** What a visitor tells the issuer. */
export interface Person {
  name: string;
  born: string;
  country: string;
}

/** One thing that a site learned: a sentence, and the value that it speaks of. */
export interface Fact {
  text: string;
  value?: string | undefined;
}

/** A site's answer to a showing. */
export interface Answer {
  at: number;
  learned: Fact[];
  /** A forum account's number. */
  member?: number;
  /** Whether this showing made that account. */
  isNew?: boolean;
}

export interface Post {
  number: number;
  /** `null` for an anonymous post. */
  member: number | null;
  text: string;
  at: number;
}

function birthProblem(born: string): string | undefined {
  const time = Date.parse(born);
  // The parser rolls 30 February over into March.
  if (Number.isNaN(time) || new Date(time).toISOString().slice(0, 10) !== born)
    return 'Enter a whole date of birth, with its day, month and year.';
  return born < EARLIEST_BIRTH || time > Date.now() ? 'Enter a date of birth from 1900 to today.' : undefined;
}

/** The first field that the issuer would refuse, and why. */
export function personProblem({
  name,
  born,
  country,
}: Person): [field: keyof Person, problem: string] | undefined {
  const ofName = textProblem('name', name, MAX_NAME_LENGTH);
  if (ofName) return ['name', ofName];
  const ofBirth = birthProblem(born);
  if (ofBirth) return ['born', ofBirth];
  return COUNTRIES.some((each) => each === country) ? undefined : ['country', 'Choose a country.'];
}
