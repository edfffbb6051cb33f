import { checkOrigin } from '../../credential/http/options.ts';
import { checkInternal, INTERNAL, invalid, named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { makeOpaque } from '../../shared/checks/opaque.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import { LinkableRing, type MemberKey, type Profile } from '../index.ts';
import { MAX_FILE_LENGTH } from '../ring-file.ts';
import { type BallotCheck, CONTEXT, judge, ownTag, writeBallot } from './ballot.ts';
import { checkTerms, pollId, readHead, spelling, type Terms, writeHead } from './terms.ts';

/** What `Poll.create()` takes. */
export interface PollOptions {
  /** The site that runs the poll, like `https://club.example`. A wallet votes only when that site asks. */
  origin: string;
  /** One line of text. */
  question: string;
  /** From 2 to 256 different lines of text. */
  choices: readonly string[];
  /** Who may vote. */
  ring: LinkableRing;
  /** The profile of every ballot. The default is `fast`. */
  profile?: Profile | undefined;
}

/** A question, its choices, and the ring of those who may answer it once. */
export class Poll {
  /** A digest of everything in the poll, in hexadecimal. Voters compare it to know that they have the same poll. */
  readonly id: string;
  /** The site that runs it. */
  readonly origin: string;
  /** What it asks. */
  readonly question: string;
  /** The answers, in order. */
  readonly choices: readonly string[];
  /** The only profile that its ballots may have. */
  readonly profile: Profile;
  /** Who may vote. */
  readonly ring: LinkableRing;
  /** The scope of its tags, which is built from its origin and its id, and never read from a file. */
  readonly scope: string;
  readonly #terms: Terms;

  /** Private: use `create()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, terms: Terms, ring: LinkableRing, id: string) {
    checkInternal(guard, 'Poll.create() or fromText()');
    makeOpaque(this, 'Poll');
    this.id = id;
    this.origin = terms.origin;
    this.question = terms.question;
    this.choices = terms.choices;
    this.profile = terms.profile;
    this.ring = ring;
    this.scope = `pqveil-poll ${terms.origin} ${id}`;
    this.#terms = terms;
  }

  /** A new poll. Each call makes another, with other tags, so store its `toText()`. */
  static async create(options: PollOptions): Promise<Poll> {
    named('Poll.create()', options, ['origin', 'question', 'choices', 'ring', 'profile']);
    const { origin, question, choices, ring, profile = 'fast' } = options;
    if (!(ring instanceof LinkableRing)) throw invalid('ring', 'a LinkableRing of pqveil/linkable', ring);
    const nonce = toHex(crypto.getRandomValues(new Uint8Array(16)));
    const terms = checkTerms({ origin, question, choices, profile, nonce });
    return new Poll(INTERNAL, terms, ring, await pollId(terms, ring));
  }

  /** Reads a poll file. It refuses one that has been cut short or edited. */
  static async fromText(text: string): Promise<Poll> {
    const { terms, members, id, ringText } = readHead(string('The poll file', text, MAX_FILE_LENGTH));
    const ring = await LinkableRing.fromText(ringText);
    if (String(ring.size) !== members) {
      const message = `The poll file lists ${ring.size} members, which is not the number that it states. Get it again.`;
      throw new PqveilError(ring.size < Number(members) ? 'truncated' : 'malformed', message);
    }
    const actualId = await pollId(terms, ring);
    if (actualId === id) return new Poll(INTERNAL, terms, ring, actualId);
    throw new PqveilError(
      'malformed',
      'The poll file does not match its id, so it has been changed. Get it again, or create a new poll.',
    );
  }

  /**
   * A ballot for the choice with this text, as one line. If a site supplied the poll, pass that site as `origin`:
   * one that passes off another site's poll would learn the voter's tag there.
   */
  vote(options: { key: MemberKey; choice: string; origin?: string | undefined }): string {
    const { key, choice, origin = this.origin } = named('vote()', options, ['key', 'choice', 'origin']);
    const asker = checkOrigin(origin).origin;
    if (asker !== this.origin)
      throw new PqveilError(
        'forbidden',
        `The poll is one of ${this.origin}, so ${asker} may not ask for a vote.`,
      );
    const message = spelling(string('choice', choice));
    const number = this.choices.indexOf(message) + 1;
    if (number === 0) {
      const listed = this.choices.map((each) => JSON.stringify(each)).join(', ');
      throw new PqveilError('invalid-argument', `The poll has no such choice. It has ${listed}.`);
    }
    const { scope, profile } = this;
    const signed = this.ring.sign({ key, scope, message, context: CONTEXT, profile });
    return writeBallot({ pollId: this.id, number, ...signed });
  }

  /** Whether one ballot is valid. Only a tally or a ballot box knows whether it is its member's first. */
  check(ballot: string): BallotCheck {
    const verdict = judge(this, string('ballot', ballot, Infinity));
    if (typeof verdict === 'string') return { isValid: false, cause: verdict };
    return { isValid: true, tag: ownTag(verdict), choice: this.choices[verdict.number - 1] };
  }

  /** The file that `fromText()` reads. */
  toText(): string {
    return writeHead(this.#terms, this.ring.size, this.id) + this.ring.toText();
  }

  /** Its text, which `JSON.stringify()` writes and `fromText()` reads. */
  toJSON(): string {
    return this.toText();
  }
}

export function checkPoll(poll: unknown): Poll {
  if (poll instanceof Poll) return poll;
  throw invalid('poll', 'a Poll', poll);
}
