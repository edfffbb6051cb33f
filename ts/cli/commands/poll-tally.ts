import { type RefusedBallot, type TallyProgress, tally } from '../../linkable/poll/index.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { CommandError, EXIT } from '../errors.ts';
import { columns, fields } from '../output.ts';
import { readPoll } from '../poll-files.ts';
import { checkOneStdin, readPieces, sizeOf } from '../read.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

const CAUSES: Record<RefusedBallot['cause'], string> = {
  damaged: 'damaged, cut short or no ballot',
  'another-poll': 'for another poll',
  'no-such-choice': 'no such choice',
  'invalid-signature': 'invalid signature',
  duplicate: 'duplicate of line',
};

const describeRefusal = ({ line, cause, firstLine }: RefusedBallot) =>
  `line ${line}: ${CAUSES[cause]}${firstLine ? ` ${firstLine}` : ''}`;

/** One line that is drawn over. A pipe has no `size`. */
function progressLine(size: number): (progress: TallyProgress) => void {
  let drawnAt = 0;
  return ({ ballots, bytes }) => {
    if (Date.now() - drawnAt < REDRAW_MS) return;
    drawnAt = Date.now();
    const share = size > 0 && size >= bytes ? `, ${Math.floor((100 * bytes) / size)}%` : '';
    process.stderr.write(`${CLEAR_LINE}${ballots} ballots checked${share}`);
  };
}

export const pollTally = command({
  summary: "Count a poll's ballots",
  details: `BALLOTS has one ballot on each line, and - is standard input. A member's first valid ballot counts.
If any ballot is refused, the counts are still printed, and the exit code is 1.`,
  operands: ['POLL', 'BALLOTS'],
  flags: {
    workers: { value: 'N', help: 'How many threads verify (default: one for each core, as memory allows)' },
  },
  async run([pollPath, path], flags, output) {
    checkOneStdin(pollPath, path);
    const workers = integer('workers', flags.workers, 1, 1024);
    const poll = await readPoll(pollPath);
    const onProgress = process.stderr.isTTY ? progressLine(sizeOf(path)) : undefined;
    const result = await tally({ poll, ballots: readPieces(path), workers, onProgress })
      .catch((error) => Promise.reject(error.cause instanceof CommandError ? error.cause : error))
      .finally(() => onProgress && process.stderr.write(CLEAR_LINE));

    const { pollId, counts, counted, refused } = result;
    const heading = { question: poll.question, pollId, members: poll.ring.size };
    const paragraphs = [
      fields({ ...heading, counted, refused: refused.length }),
      columns(counts.map(({ choice, votes }) => [String(votes), choice])),
      refused.map(describeRefusal).join('\n'),
    ];
    output.result({ ...heading, ...result }, paragraphs.filter(Boolean).join('\n\n'));
    return refused.length > 0 ? EXIT.invalid : EXIT.ok;
  },
});
