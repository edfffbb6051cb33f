// Parties in one process, with their stores and messages in view.
import { approvalFor, localLinks, MAX_PARTIES, Party } from 'pqveil/threshold';
import { times } from './formats.js';

export class MemoryStore {
  constructor(share) {
    this.share = share;
  }

  async load() {
    return this.share;
  }

  async save(share) {
    this.share = share.slice();
  }
}

/** A member whose fingerprint is made from a number. By default that is one more than its index. */
export const member = (index, certificate = index + 1) => ({
  index,
  fingerprint: certificate.toString(16).padStart(64, '0'),
});
export const membersOf = (...indices) => indices.map((index) => member(index));

/** An option is a value for all, or a function of the party's index. */
const forParty = (option, index) => (typeof option === 'function' ? option(index) : option);

export class Group {
  /** From these stored shares. The other indices below `count` start empty. */
  static async open(shares = [], count = MAX_PARTIES) {
    const group = new Group();
    group.stores = times(count, (index) => new MemoryStore(shares[index]));
    group.parties = await Promise.all(
      group.stores.map((store, index) => Party.open({ index, store, allowExport: true })),
    );
    return group;
  }

  /** The stores after a set-up among these indices, each with a certificate. */
  static async sharesOf(...indices) {
    const group = await Group.open();
    await group.run({ operation: 'setup' }, { among: indices, members: membersOf(...indices) });
    return group.shares;
  }

  get shares() {
    return this.stores.map(({ share }) => share);
  }

  /**
   * The `{ value }` or `{ error }` of each party `among` the given indices, for a request, a change, or a list with one
   * for each index. A change has its own approval unless another is given. `sent` then lists the messages.
   * `alter({ from, to, round, message })` may give another message, and `wrap(link, index)` another link.
   */
  attempt(task, { alter, wrap, among, ...options } = {}) {
    const sent = [];
    this.sent = sent;
    const indices = among ?? task.members?.map(({ index }) => index) ?? [0, 1, 2];
    const links = localLinks(this.parties.length).map((link, from) => ({
      ...link,
      send(to, message) {
        const entry = { from, to, round: message[3], message: new Uint8Array(message) };
        sent.push(entry);
        link.send(to, alter?.(entry) ?? message);
      },
    }));
    for (const [index, link] of links.entries()) if (!indices.includes(index)) link.close();
    const play = (index) => {
      const [own, link] = [task[index] ?? task, wrap?.(links[index], index) ?? links[index]];
      const given = Object.fromEntries(Object.entries(options).map(([k, v]) => [k, forParty(v, index)]));
      return own.members
        ? this.parties[index].change({ change: own, approval: approvalFor(own), link, ...given })
        : this.parties[index].run({ request: own, parties: among, link, ...given });
    };
    const outcome = (result) =>
      result.then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
    return Promise.all(indices.map((index) => outcome(play(index))));
  }

  /** The results. */
  async run(task, options) {
    const outcomes = await this.attempt(task, options);
    for (const { error } of outcomes) if (error) throw error;
    return outcomes.map(({ value }) => value);
  }

  /**
   * Runs a task in which `victim` dies at its `step`, counting its sends and saves, before it does that one.
   * Says whether it got that far.
   */
  async kill(task, victim, step, options) {
    let steps = 0;
    const mortal =
      (work) =>
      async (...args) => {
        if (steps++ >= step) throw new Error('killed');
        await work(...args);
      };
    const store = this.stores[victim];
    store.save = mortal(store.save.bind(store));
    const wrap = (link, party) => (party === victim ? { ...link, send: mortal(link.send) } : link);
    await this.attempt(task, { ...options, wrap });
    delete store.save;
    return steps > step;
  }
}
