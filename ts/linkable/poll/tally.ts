import { atMost, invalid, isBytes, named, optionalFunction } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { checkNotAborted, optionalSignal, unlessAborted } from '../../shared/checks/signal.ts';
import { type MessageSource, piecesOf } from '../../shared/signatures/message-digest.ts';
import type { BallotFault } from './ballot.ts';
import { BallotsReader, type Entry } from './ballots-file.ts';
import { defaultWorkers, Judges } from './judges.ts';
import { checkPoll, type Poll } from './poll.ts';
import type { Verdict } from './tally-worker.ts';

/** How far a tally has come. */
export interface TallyProgress {
  /** How many ballots have been counted or refused. */
  ballots: number;
  /** About how many bytes of the file those took. */
  bytes: number;
}

/** What `tally()` takes. */
export interface TallyOptions {
  /** The poll that the ballots should be for. */
  poll: Poll;
  /** The contents of the ballots file, whole or in pieces. Pass a large one as a stream or a `Blob`. */
  ballots:
    | string
    | Uint8Array
    | Blob
    | ReadableStream<Uint8Array | string>
    | AsyncIterable<Uint8Array | string>;
  /** At most how many threads verify. The default is one for each core, or as many as have memory for the ring. */
  workers?: number | undefined;
  /** Called after every few ballots. */
  onProgress?: ((progress: TallyProgress) => void) | undefined;
  /** Stops the tally, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** A ballot that does not count. */
export interface RefusedBallot {
  /** Its line in the file, from 1. */
  line: number;
  /** Why it does not count. */
  cause: BallotFault | 'duplicate';
  /** For a duplicate, the line of the ballot that counts in its place. */
  firstLine?: number;
}

/** The result of a poll. */
export interface Tally {
  /** The poll's id. */
  pollId: string;
  /** Every choice, in the poll's order. */
  counts: { choice: string; votes: number }[];
  /** The sum of the votes. */
  counted: number;
  /** In the file's order. */
  refused: RefusedBallot[];
}

const MAX_WORKERS = 1024;
/** As many as the largest ring has members. The list is all that could grow with the file. */
const MAX_REFUSED = 1 << 21;
const PIECE_BYTES = 64 << 10;
/** A job ends at either: after some ballots, or after many lines that are none. */
const JOB_LENGTH = 64 << 10;
const JOB_ENTRIES = 1024;
/** How far reading runs ahead of the oldest unanswered job. */
const JOBS_PER_WORKER = 4;

async function* smallPieces(
  source: AsyncIterable<unknown> | Iterable<unknown>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array> {
  try {
    for await (const piece of source) {
      checkNotAborted(signal);
      const bytes = typeof piece === 'string' ? new TextEncoder().encode(piece) : piece;
      if (!isBytes(bytes)) throw invalid('Each piece of ballots', 'a Uint8Array or a string', piece);
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
    }
  } catch (cause) {
    if (cause instanceof PqveilError) throw cause;
    throw new PqveilError('read-failed', `Could not read all the ballots: ${cause}`, { cause });
  }
}

async function* jobsIn(
  pieces: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ entries: Entry[]; bytes: number }> {
  const reader = new BallotsReader();
  let entries: Entry[] = [];
  let [length, bytes] = [0, 0];
  for await (const piece of pieces) {
    bytes += piece.length;
    for (const entry of reader.read(piece)) {
      length += entry.text.length;
      if (entries.push(entry) < JOB_ENTRIES && length < JOB_LENGTH) continue;
      yield { entries, bytes };
      [entries, length] = [[], 0];
    }
  }
  yield { entries: [...entries, ...reader.end()], bytes };
}

/** Applies the rule, to verdicts that come in the file's order. Only a valid ballot takes its tag. */
function counterOf(result: Tally): (line: number, verdict: Verdict) => void {
  const firstLines = new Map<string, number>();
  function refuse(ballot: RefusedBallot): void {
    if (result.refused.push(ballot) <= MAX_REFUSED) return;
    const message = `More than ${MAX_REFUSED} ballots are refused, the limit. Check that this is the poll's ballots file.`;
    throw new PqveilError('too-large', message);
  }
  return (line, verdict) => {
    if (typeof verdict === 'string') return refuse({ line, cause: verdict });
    const firstLine = firstLines.get(verdict.tag);
    if (firstLine !== undefined) return refuse({ line, cause: 'duplicate', firstLine });
    firstLines.set(verdict.tag, line);
    result.counts[verdict.number - 1].votes++;
    result.counted++;
  };
}

/**
 * Counts a ballots file, in worker threads or Web Workers. The first valid ballot with each tag counts, and every later
 * one is refused as a duplicate. The result never depends on the number of threads.
 */
export async function tally(options: TallyOptions): Promise<Tally> {
  named('tally()', options, ['poll', 'ballots', 'workers', 'onProgress', 'signal']);
  const poll = checkPoll(options.poll);
  const workers = atMost('workers', options.workers ?? defaultWorkers(poll.ring.size), MAX_WORKERS);
  const onProgress = optionalFunction('onProgress', options.onProgress);
  const signal = optionalSignal(options.signal);
  // Ballots with no line ends between them would all be on line 1.
  if (Array.isArray(options.ballots))
    throw invalid('ballots', "a file's contents or a stream (join ballots with line ends)", options.ballots);
  const jobs = jobsIn(smallPieces(piecesOf(options.ballots as MessageSource, 'ballots'), signal));

  const counts = poll.choices.map((choice) => ({ choice, votes: 0 }));
  const result: Tally = { pollId: poll.id, counts, counted: 0, refused: [] };
  const count = counterOf(result);
  const judges = new Judges(poll, workers);

  async function run(): Promise<void> {
    const unsettled: Promise<unknown>[] = [];
    for await (const { entries, bytes } of jobs) {
      const answer = judges.judge(entries.map(({ text }) => text));
      const counted = Promise.all([answer, unsettled.at(-1)]).then(([verdicts]) => {
        checkNotAborted(signal);
        for (const [index, { line }] of entries.entries()) count(line, verdicts[index]);
        onProgress?.({ ballots: result.counted + result.refused.length, bytes });
      });
      // A failure is thrown below, when this job's turn comes.
      counted.catch(() => {});
      if (unsettled.push(counted) > JOBS_PER_WORKER * workers) await unsettled.shift();
    }
    await unsettled.at(-1);
  }

  try {
    await unlessAborted(signal, run);
    return result;
  } finally {
    await judges.stop();
  }
}
