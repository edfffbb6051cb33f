import { openBallotBox } from 'pqveil/linkable/poll';
import { addFixture } from '../../support/fixtures.js';
import { newPoll, recordsIn } from './support/polls.js';

const { keys, poll } = await newPoll();
const [stored, lines] = [new Map(), []];
// The second ballot is claimed, and its append fails.
const append = (line) => (lines.push(line) > 1 ? Promise.reject(new Error('full')) : undefined);
const box = await openBallotBox({ poll, records: recordsIn(stored), append });
await box.cast(poll.vote({ key: keys[0], choice: 'Café' }));
await box.cast(poll.vote({ key: keys[1], choice: 'Park' })).catch(() => {});

const records = [...stored].map(([name, value]) => `${name} ${Buffer.from(value).toString('base64')}`);
addFixture('poll', {
  text: { id: poll.id, secretKey: keys[0].toText(), file: poll.toText(), ballots: lines.join(''), records },
  bytes: {},
});
