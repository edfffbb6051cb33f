import { Hono } from 'hono';
import { pollProblem, type Terms } from '../../shared/polls.ts';
import { Answers, requestId } from '../answers.ts';
import { type Body, limitBody, malformed, readBody, textField } from '../body.ts';
import { openDatabase, openStore, type SectionOptions } from '../data-folder.ts';
import { Refusal } from '../refusal.ts';
import { Group } from './group.ts';
import { GroupData } from './group-data.ts';

const MAX_BODY_BYTES = 16 * 1024;

function readTerms(body: Body): Terms {
  const { choices } = body;
  if (!Array.isArray(choices) || choices.some((choice) => typeof choice !== 'string'))
    throw malformed('"choices" must be a list of strings.');
  const terms = { question: textField(body, 'question'), choices };
  const problem = pollProblem(terms);
  if (problem) throw new Refusal(400, 'bad-poll', problem);
  return terms;
}

const download = (name: string) => ({
  'Content-Disposition': `attachment; filename="${name}"`,
  'Cache-Control': 'no-store',
});

/** A group that runs polls. */
export async function createPollsApi(options: SectionOptions) {
  const db = openDatabase(options);
  const data = new GroupData(db);
  const openings = new Answers<{ id: string }>(db, 'open');
  const group = new Group(data, await openStore(options), options.address.origin);
  if (data.members().length === 0) await group.addSampleMembers();

  return new Hono()
    .get('/group', (c) => c.json({ members: data.members(), polls: data.polls() }))
    .post('/join', limitBody(MAX_BODY_BYTES), async (c) => {
      await group.join(textField(await readBody(c), 'publicKey'));
      return c.json({});
    })
    .post('/open', limitBody(MAX_BODY_BYTES), openings.repeat(), async (c) => {
      const body = await readBody(c);
      const poll = await group.preparePoll(readTerms(body));
      const answer = openings.once(requestId(body.id), () => {
        data.addPoll(poll);
        return { id: poll.id };
      });
      return c.json(answer);
    })
    .post('/open/answer', limitBody(MAX_BODY_BYTES), openings.lookUp)
    .get('/:id/poll.txt', (c) => c.text(group.pollFile(c.req.param('id')), 200, download('poll.txt')))
    .get('/:id/ballots.txt', async (c) => {
      const id = c.req.param('id');
      await (await group.box(id)).recover();
      return c.text(data.ballotsFile(id), 200, download('ballots.txt'));
    })
    .post('/:id/ballots', async (c) => (await group.box(c.req.param('id'))).handle(c.req.raw));
}
