import { checkFunction, checkRecords } from '../../credential/http/options.ts';
import type { Records } from '../../credential/records.ts';
import { named, optionalFunction, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { type Handler, readBody } from '../../shared/http/http.ts';
import { answeringErrors, errorResponse, NO_STORE } from '../../shared/http/server.ts';
import { FAULTS, judge, MAX_BALLOT_LENGTH, ownTag, writeBallot } from './ballot.ts';
import { Claims } from './claims.ts';
import { checkPoll, type Poll } from './poll.ts';

/** What `openBallotBox()` takes. */
export interface BallotBoxOptions {
  /** The poll whose ballots it takes. */
  poll: Poll;
  /** The store that all of the poll's servers share, such as `SqliteSpentTokens`. */
  records: Records;
  /** Adds a line, which has its line end, to the ballots file, and resolves once that is durable. A line may come twice. */
  append(line: string): unknown;
  /** Told when `handle` answers 503 since the store or `append` failed. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** Says that a ballot counts, and is in the ballots file. */
export interface BallotReceipt {
  /** The voter's tag, which ends the ballot's line. */
  tag: string;
  /** The choice's text. */
  choice: string;
  /** Whether this same ballot was cast before. */
  isReplay: boolean;
}

/** What `openBallotBox()` gives. */
export interface BallotBox {
  /**
   * Verifies a ballot, claims its tag and appends it. It throws `invalid-token` for one that is not valid, and
   * `already-used` for a member's second. After any other error, cast the same ballot again.
   */
  cast(ballot: string): Promise<BallotReceipt>;
  /** Casts the body of a POST, and answers with its `tag` and `choice` as JSON. */
  handle: Handler;
  /** Appends the ballots that a failure left claimed but unwritten, and gives their number. Call it before you publish the file. */
  recover(): Promise<number>;
}

const STATUSES = {
  'invalid-token': 400,
  'read-failed': 400,
  'already-used': 409,
  'too-large': 413,
  busy: 503,
  unavailable: 503,
};

/** A server's side of a poll, which takes one ballot from each member. It first recovers what a crash left unwritten. */
export async function openBallotBox(options: BallotBoxOptions): Promise<BallotBox> {
  named('openBallotBox()', options, ['poll', 'records', 'append', 'onError']);
  const onError = optionalFunction('onError', options.onError) ?? console.error;
  const poll = checkPoll(options.poll);
  const append = checkFunction('append', options.append);
  const claims = new Claims(checkRecords(options.records), poll.id);
  /** So that a double click appends once. */
  const filings = new Map<string, Promise<boolean>>();

  function file(tag: string): Promise<boolean> {
    const start = () => claims.file(tag, (ballot) => append(`${writeBallot(ballot)}\n`));
    const filing = filings.get(tag)?.then(start, start) ?? start();
    filings.set(tag, filing);
    return filing.finally(() => filings.get(tag) === filing && filings.delete(tag));
  }

  async function cast(text: string): Promise<BallotReceipt> {
    const ballot = judge(poll, string('ballot', text, Infinity));
    if (typeof ballot === 'string') throw new PqveilError('invalid-token', `The ballot ${FAULTS[ballot]}.`);
    const { holdsTag, isNew } = await claims.claim(ballot);
    // Also before a refusal: nobody is told of a first vote that the file lacks.
    await file(ballot.tag);
    if (!holdsTag)
      throw new PqveilError(
        'already-used',
        'This member has voted in this poll, and the first ballot stands.',
      );
    return { tag: ownTag(ballot), choice: poll.choices[ballot.number - 1], isReplay: !isNew };
  }

  async function recover(): Promise<number> {
    let appended = 0;
    for await (const tag of claims.unfiled()) appended += Number(await file(tag));
    return appended;
  }

  /** The cause may name the database or a file, so only the operator sees it. */
  function hideFailure(error: unknown): never {
    if (error instanceof PqveilError && ['invalid-token', 'already-used'].includes(error.code)) throw error;
    onError(error);
    throw new PqveilError('unavailable', 'The ballot box failed. Send the same ballot again.', {
      retryAfter: 1,
    });
  }

  const handle = answeringErrors(STATUSES, async (request) => {
    if (request.method !== 'POST')
      return errorResponse(new PqveilError('invalid-request', 'Send a ballot by POST.'), 405, {
        allow: 'POST',
      });
    const ballot = new TextDecoder().decode(await readBody(request, MAX_BALLOT_LENGTH));
    const { tag, choice } = await cast(ballot).catch(hideFailure);
    return Response.json({ tag, choice }, { headers: NO_STORE });
  });

  await recover();
  return { cast, handle, recover };
}
