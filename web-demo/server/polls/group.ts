import { randomInt } from 'node:crypto';
import type { Records } from 'pqveil/credential';
import { LinkableRing, MemberKey, MemberPublicKey, PqveilError } from 'pqveil/linkable';
import { type BallotBox, openBallotBox, Poll } from 'pqveil/linkable/poll';
import { SAMPLE_MEMBERS, SAMPLE_VOTERS, type Terms } from '../../shared/polls.ts';
import { malformed } from '../body.ts';
import { Refusal } from '../refusal.ts';
import type { GroupData } from './group-data.ts';

const MAX_MEMBERS = 1000;
const MAX_POLLS = 200;

/** A group that anyone may join, with its polls and their ballot boxes. */
export class Group {
  readonly #boxes = new Map<string, Promise<BallotBox>>();
  readonly #data: GroupData;
  readonly #records: Records;
  readonly #origin: string;

  /** @param records Where the boxes claim tags. */
  constructor(data: GroupData, records: Records, origin: string) {
    this.#data = data;
    this.#records = records;
    this.#origin = origin;
  }

  async addSampleMembers(): Promise<void> {
    const keys = await Promise.all(Array.from({ length: SAMPLE_MEMBERS }, () => MemberKey.generate()));
    this.#data.addMembers(
      keys.map((key) => ({ publicKey: key.publicKey.toText(), sampleKey: key.toText() })),
    );
  }

  /** A real group would first check who is asking, and take one key from each person. */
  async join(text: string): Promise<void> {
    const key = await MemberPublicKey.fromText(text).catch(() => undefined);
    if (!key) throw malformed('"publicKey" must be the public key of a member, as text.');
    const [publicKey, members] = [key.toText(), this.#data.members()];
    if (members.length >= MAX_MEMBERS && !members.includes(publicKey))
      throw new Refusal(409, 'full', `The group is full: the demo takes ${MAX_MEMBERS} members.`);
    this.#data.addMembers([{ publicKey, sampleKey: null }]);
  }

  /** A poll whose ring is today's members. It is not listed yet, so that nobody sees it without its sample votes. */
  async preparePoll(terms: Terms): Promise<Poll> {
    if (this.#data.polls().length >= MAX_POLLS)
      throw new Refusal(409, 'full', `The demo keeps ${MAX_POLLS} polls, and has no room for another.`);
    const ring = await LinkableRing.fromText(this.#data.members().join('\n'));
    const poll = await Poll.create({ ...terms, origin: this.#origin, ring }).catch((error) => {
      if (error instanceof PqveilError && error.code === 'invalid-argument')
        throw new Refusal(400, 'bad-poll', error.message);
      throw error;
    });
    await this.#castSampleVotes(poll);
    return poll;
  }

  async #castSampleVotes(poll: Poll): Promise<void> {
    const box = await this.#openBox(poll);
    const keys = this.#data.sampleKeys();
    for (let count = 0; count < SAMPLE_VOTERS; count++) {
      const key = await MemberKey.fromText(String(keys.splice(randomInt(keys.length), 1)));
      await box.cast(poll.vote({ key, choice: String(poll.choices[randomInt(poll.choices.length)]) }));
    }
    this.#boxes.set(poll.id, Promise.resolve(box));
  }

  pollFile(id: string): string {
    const file = this.#data.pollFile(id);
    if (file) return file;
    throw new Refusal(404, 'no-poll', 'The server no longer has this poll. Reload the page.');
  }

  box(id: string): Promise<BallotBox> {
    const box = this.#boxes.get(id) ?? Poll.fromText(this.pollFile(id)).then((poll) => this.#openBox(poll));
    this.#boxes.set(id, box);
    box.catch(() => this.#boxes.delete(id));
    return box;
  }

  #openBox(poll: Poll): Promise<BallotBox> {
    const append = (line: string) => this.#data.addBallot(poll.id, line);
    return openBallotBox({ poll, records: this.#records, append });
  }
}
