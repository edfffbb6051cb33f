import { MemberKey } from '../../linkable/index.ts';
import { command } from '../command.ts';
import { CommandError } from '../errors.ts';
import { readKey, wrongKey } from '../key-file.ts';
import { fields, log } from '../output.ts';
import { readPoll } from '../poll-files.ts';
import { checkOneStdin } from '../read.ts';

export const pollVote = command({
  summary: 'Make a ballot',
  details: `The ballot is one line on standard output. Keep it, and send the same line again if it is lost.
"pqveil inspect POLL" shows the question and the choices.`,
  operands: ['POLL'],
  flags: {
    key: { value: 'FILE', required: true, help: 'A secret member key' },
    choice: { value: 'TEXT', required: true, help: 'The answer, as the poll spells it' },
    origin: { value: 'URL', help: "The site that will get the ballot; another site's poll is refused" },
  },
  async run([path], { key: keyPath, choice, origin }, output) {
    checkOneStdin(path, keyPath);
    const key = await readKey(keyPath);
    if (!(key instanceof MemberKey)) throw wrongKey(keyPath, key, 'a secret member key');
    const poll = await readPoll(path);
    if (!poll.ring.has(key.publicKey))
      throw new CommandError('not-a-member', `The public key of ${keyPath} is not in ${path}.`);
    const ballot = poll.vote({ key, choice, origin });
    const summary = {
      pollId: poll.id,
      origin: poll.origin,
      size: poll.ring.size,
      tag: key.tag({ scope: poll.scope }),
    };
    if (!output.isJson && process.stderr.isTTY) log(fields({ question: poll.question, choice, ...summary }));
    output.result({ ...summary, ballot }, ballot);
  },
});
