import { Hono } from 'hono';
import { pollProblem } from '../../shared/polls.js';
import { limitBody, malformed, readBody, textField } from '../body.js';
import { atEachAddress } from '../data-folder.js';
import { Refusal } from '../refusal.js';
import { Group } from './group.js';

const MAX_BODY_BYTES = 16 * 1024;

/** @param {import('../body.js').Body} body */
function readTerms(body) {
  const { choices } = body;
  if (!Array.isArray(choices) || choices.some((choice) => typeof choice !== 'string'))
    throw malformed('"choices" must be a list of strings.');
  const terms = { question: textField(body, 'question'), choices };
  const problem = pollProblem(terms);
  if (problem) throw new Refusal(400, 'bad-poll', problem);
  return terms;
}

/** @param {string} name */
const download = (name) => ({
  'Content-Disposition': `attachment; filename="${name}"`,
  'Cache-Control': 'no-store',
});

/**
 * A group that runs polls. Its members, polls and ballots stay in the data folder over a restart.
 * @param {import('../data-folder.js').DataOptions} [options]
 */
export async function createPollsApi(options) {
  const groupAt = atEachAddress(Group.open, options);
  /** @type {Hono<{ Variables: { group: Group } }>} */
  const app = new Hono();
  return app
    .use(async (c, next) => {
      c.set('group', await groupAt(c.req.url));
      await next();
    })
    .get('/group', (c) => c.json({ members: c.var.group.data.members(), polls: c.var.group.data.polls() }))
    .post('/join', limitBody(MAX_BODY_BYTES), async (c) => {
      await c.var.group.join(textField(await readBody(c), 'publicKey'));
      return c.json({});
    })
    .post('/open', limitBody(MAX_BODY_BYTES), async (c) => {
      const body = await readBody(c);
      return c.json({ id: await c.var.group.openPoll(textField(body, 'request'), readTerms(body)) });
    })
    .get('/:id/poll.txt', (c) => c.text(c.var.group.pollFile(c.req.param('id')), 200, download('poll.txt')))
    .get('/:id/ballots.txt', async (c) => {
      const id = c.req.param('id');
      await (await c.var.group.box(id)).recover();
      return c.text(c.var.group.data.ballotsFile(id), 200, download('ballots.txt'));
    })
    .post('/:id/ballots', async (c) => (await c.var.group.box(c.req.param('id'))).handle(c.req.raw));
}
