import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { LinkableRing, MemberKey, MemberPublicKey, PqveilError } from 'pqveil/linkable';
import { openBallotBox, Poll } from 'pqveil/linkable/poll';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { SAMPLE_MEMBERS, SAMPLE_VOTERS } from '../../shared/polls.js';
import { malformed } from '../body.js';
import { Refusal } from '../refusal.js';
import { GroupData } from './group-data.js';

const MAX_MEMBERS = 1000;
const MAX_POLLS = 200;

/** A group that anyone may join, with its polls and their ballot boxes. */
export class Group {
  /** @type {Map<string, Promise<import('pqveil/linkable/poll').BallotBox>>} */
  #boxes = new Map();
  #records;
  #origin;

  /**
   * @param {GroupData} data
   * @param {SqliteSpentTokens} records Where the boxes claim tags.
   * @param {string} origin
   */
  constructor(data, records, origin) {
    this.data = data;
    this.#records = records;
    this.#origin = origin;
  }

  /**
   * @param {string} folder
   * @param {URL} address
   */
  static async open(folder, { origin }) {
    const data = new GroupData(join(folder, 'group.sqlite'));
    if (data.members().length === 0) {
      const keys = await Promise.all(Array.from({ length: SAMPLE_MEMBERS }, () => MemberKey.generate()));
      data.addMembers(keys.map((key) => ({ publicKey: key.publicKey.toText(), sampleKey: key.toText() })));
    }
    return new Group(data, await SqliteSpentTokens.open({ path: join(folder, 'tags.sqlite') }), origin);
  }

  /**
   * A real group would first check who is asking, and take one key from each person.
   * @param {string} text
   */
  async join(text) {
    const key = await MemberPublicKey.fromText(text).catch(() => undefined);
    if (!key) throw malformed('"publicKey" must be the public key of a member, as text.');
    const [publicKey, members] = [key.toText(), this.data.members()];
    if (members.length >= MAX_MEMBERS && !members.includes(publicKey))
      throw new Refusal(409, 'full', `The group is full: the demo takes ${MAX_MEMBERS} members.`);
    this.data.addMembers([{ publicKey, sampleKey: null }]);
  }

  /**
   * Freezes today's members as a new poll's ring, and gives the poll's id.
   * @param {string} request The same in each retry.
   * @param {{ question: string, choices: string[] }} terms
   */
  async openPoll(request, terms) {
    const ring = await LinkableRing.fromText(this.data.members().join('\n'));
    const poll = await Poll.create({ ...terms, origin: this.#origin, ring }).catch((error) => {
      if (error instanceof PqveilError && error.code === 'invalid-argument')
        throw new Refusal(400, 'bad-poll', error.message);
      throw error;
    });
    if (this.data.polls().length >= MAX_POLLS && !this.data.pollOpenedBy(request))
      throw new Refusal(409, 'full', `The demo keeps ${MAX_POLLS} polls, and has no room for another.`);
    if (this.data.addPoll(request, poll)) await this.#castSampleVotes(poll);
    return this.data.pollOpenedBy(request);
  }

  /** @param {Poll} poll */
  async #castSampleVotes(poll) {
    const box = await this.box(poll.id);
    const keys = this.data.sampleKeys();
    for (let count = 0; count < SAMPLE_VOTERS; count++) {
      const key = await MemberKey.fromText(String(keys.splice(randomInt(keys.length), 1)));
      await box.cast(poll.vote({ key, choice: String(poll.choices[randomInt(poll.choices.length)]) }));
    }
  }

  /** @param {string} id */
  pollFile(id) {
    const file = this.data.pollFile(id);
    if (file) return file;
    throw new Refusal(404, 'no-poll', 'The server no longer has this poll. Reload the page.');
  }

  /** @param {string} id */
  box(id) {
    const box = this.#boxes.get(id) ?? this.#openBox(this.pollFile(id));
    this.#boxes.set(id, box);
    box.catch(() => this.#boxes.delete(id));
    return box;
  }

  /** @param {string} file */
  async #openBox(file) {
    const poll = await Poll.fromText(file);
    return openBallotBox({
      poll,
      records: this.#records,
      append: (line) => this.data.addBallot(poll.id, line),
    });
  }

  async close() {
    this.data.close();
    await this.#records.close();
  }
}
