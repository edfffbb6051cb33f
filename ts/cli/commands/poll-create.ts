import { Poll } from '../../linkable/poll/index.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { fields } from '../output.ts';
import { describePoll, parseMemberRing, readLongText } from '../poll-files.ts';
import { readsFrom } from '../read.ts';
import { signatureOptions } from '../signature-flags.ts';
import { writeFiles } from '../write.ts';

export const pollCreate = command({
  summary: 'Make a poll for a ring of members (experimental)',
  details: `The ring is a file of public keys from "pqveil keygen member", one on each line.
Every run makes another poll, and ballots count only in their own.`,
  operands: [],
  flags: {
    question: { value: 'TEXT', required: true, help: 'What the poll asks' },
    choice: { value: 'TEXT', required: true, multiple: true, help: 'An answer; give it twice or more' },
    ring: { value: 'FILE', required: true, help: 'Who may vote' },
    origin: { value: 'URL', required: true, help: 'The site that runs the poll, like https://club.example' },
    out: { value: 'FILE', required: true, help: 'The poll file' },
    profile: { value: 'NAME', help: "Every ballot's: fast (the default), balanced or short" },
    force: { help: 'Replace a file that exists, unless it holds a poll or ballots' },
  },
  async run(_, flags, output) {
    const { question, choice: choices, origin, out } = flags;
    const { profile } = signatureOptions({ context: undefined, profile: flags.profile });
    if (out === '-') throw usage('--out needs the name of a file, like lunch.poll.');
    if (readsFrom(flags.ring, out))
      throw usage(`The poll would replace ${out}, which is the ring. Choose another --out.`);
    const ring = await parseMemberRing(flags.ring, await readLongText(flags.ring));
    const poll = await Poll.create({ origin, question, choices, ring, profile });
    // As bytes it is of no precious kind, so it never takes the place of another poll, whose ballots would be void.
    writeFiles([{ path: out, data: Buffer.from(poll.toText()) }], flags.force);
    const result = { ...describePoll(poll), pollFile: out };
    output.result(result, fields(result));
  },
});
