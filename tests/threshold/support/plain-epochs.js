// The plain party's rounds up to an agreed epoch, and those that make a new one. It checks nothing.
//
// A cheat has any of these hooks, which give what a peer is told. Later rounds stick to the story.
//   greeting(peer, bytes), contribution(peer, bytes)
//   component(index, bytes)    a component that it hands over
//   digest(index, bytes)       a digest of that component
import { randomBytes } from 'node:crypto';
import {
  bitsOf,
  chunks,
  digestOf,
  join,
  littleEndian,
  MESSAGE,
  NO_NAME,
  readShare,
  requestDigest,
  sumOf,
  transcript,
  VECTOR_BYTES,
  writeMembers,
  writeShare,
} from './formats.js';

const except = (indices, ...others) => indices.filter((index) => !others.includes(index));

export class PlainEpochs {
  round = 0;

  constructor(index, store, link, members, cheat) {
    const parties = members.map((member) => member.index);
    const peers = [...parties.filter((j) => j > index), ...parties.filter((j) => j < index)].reverse();
    const { current, served = [] } = readShare(store.share);
    Object.assign(this, { index, store, link, members, cheat, parties, peers, served, epoch: current });
    this.randomness = cheat.randomness ?? randomBytes(32);
  }

  coins(label, ...fields) {
    return transcript('coins', ['party', [this.index]], ['randomness', this.randomness], ...fields)(label)(
      32,
    );
  }

  told(hook, about, bytes) {
    return this.cheat[hook]?.(about, bytes) ?? bytes;
  }

  /** The bodies that the peers send, by their index. */
  async exchangeEach(body) {
    this.round++;
    for (const peer of this.peers) this.link.send(peer, join(MESSAGE, [this.round], body(peer)));
    const received = [];
    for (const peer of this.peers) received[peer] = Buffer.from(await this.link.receive(peer)).subarray(4);
    return received;
  }

  async agree(task) {
    this.task = task;
    const name = this.epoch?.name ?? NO_NAME;
    const certificates = this.members.some(({ fingerprint }) => fingerprint)
      ? transcript('members', ['members', writeMembers(this.members)])('digest')(32)
      : Buffer.alloc(32);
    const flags = [bitsOf(this.parties), this.epoch && !this.epoch.digest ? 3 : 0];
    const greeting = join(this.coins('nonce'), requestDigest(task), name, name, certificates, flags);
    const own = (peer) =>
      join(this.told('greeting', peer, greeting), this.coins('for pair', ['peer', [peer]]));
    const theirs = await this.exchangeEach(own);
    const stayer = except(this.peers, ...(task.newcomers ?? []))[0];
    this.name = task.newcomers?.includes(this.index) ? theirs[stayer].subarray(64, 132) : name;
    this.hasFormat1 = flags[1] > 0 || theirs.some((body) => body.at(-33) > 0);
    this.pairs = [];
    for (const peer of this.peers) {
      const bodies = (parties) => parties.map((party) => theirs[party] ?? own(peer));
      const greetings = join(...bodies(this.parties).map((body) => body.subarray(0, -32)));
      const id = transcript('id', ['greetings', greetings], ['epoch', this.name])('id')(64);
      const fresh = join(...bodies([this.index, peer].sort()).map((body) => body.subarray(-32)));
      this.id ??= id;
      this.pairs[peer] = (...more) => transcript('pair', ['id', id], ['fresh', fresh], ...more);
    }
    const seed = (peer) =>
      task.newcomers?.some((j) => j === peer || j === this.index) ? [] : (this.epoch?.seeds[peer] ?? []);
    await this.exchangeEach((peer) =>
      this.pairs[peer](['seed', seed(peer)], ['sender', [this.index]])('confirmation')(64),
    );
  }

  vouchFor(index, components) {
    return this.told('digest', index, digestOf(index, components[index]));
  }

  async migrate() {
    const digests = await this.exchangeEach((peer) => this.vouchFor(peer, this.epoch.components));
    this.epoch = { ...this.epoch, members: this.members, digest: digests[this.peers[0]] };
    this.store.share = writeShare(this.index, this.epoch);
  }

  /** Gives a newcomer's components and digest, and any other party's `own` back. */
  async handOver(newcomers, own) {
    const body = (peer) =>
      join(
        this.told('digest', this.index, own.digest ?? Buffer.alloc(32)),
        this.vouchFor(peer, own.components),
        ...except(this.parties, this.index, peer).map((j) => this.told('component', j, own.components[j])),
      );
    const isNew = newcomers.includes(this.index);
    const theirs = await this.exchangeEach((peer) => (!isNew && newcomers.includes(peer) ? body(peer) : []));
    if (!isNew) return own;
    const received = { components: [] };
    for (const peer of except(this.peers, ...newcomers)) {
      received.digest = theirs[peer].subarray(32, 64);
      const copies = chunks(theirs[peer].subarray(64), VECTOR_BYTES);
      for (const j of except(this.parties, this.index, peer)) received.components[j] = copies.shift();
    }
    return received;
  }

  /** The old components under fresh offsets, or the first ones. */
  async deal(dealers, old) {
    const held = old ? [] : except(dealers, this.index);
    const forHolders = (j) => this.coins('for holders', ['component', [j]]);
    const forAll = (peer) => this.told('contribution', peer, this.coins('for all'));
    const toDealers = (body) => this.exchangeEach((peer) => (dealers.includes(peer) ? body(peer) : []));
    const theirs = await toDealers((peer) => join(forAll(peer), ...except(held, peer).map(forHolders)));
    const joint = (name, parties, own, at, more = []) => {
      const part = (party) => (party === this.index ? own : chunks(theirs[party], 32)[at(party)]);
      return transcript(
        name,
        ['id', this.id],
        ...parties.map((party) => ['contribution', part(party)]),
        ...more,
      );
    };
    const all = (peer, more) => joint('all', dealers, forAll(peer), () => 0, more);

    const [components, confirmations] = [[], []];
    for (const j of held) {
      const seed = joint('holders', except(dealers, j), forHolders(j), (p) => 1 + except(held, p).indexOf(j));
      confirmations[j] = ['holders', seed('confirmation')(32)];
      components[j] = sumOf([1, seed('component')(VECTOR_BYTES)]);
    }
    if (old) {
      const [lowest, ...others] = this.parties;
      const stream = all(this.peers[0])('offsets');
      const offsets = others.map(() => stream(VECTOR_BYTES));
      const kept = (j) => (old[j] ? [[1, old[j]]] : []);
      const leavers = except([...old.keys()], ...this.parties);
      components[lowest] = sumOf(...[lowest, ...leavers].flatMap(kept), ...offsets.map((each) => [-1, each]));
      for (const [at, j] of others.entries()) components[j] = sumOf(...kept(j), [1, offsets[at]]);
    }
    const common = (peer) =>
      all(
        peer,
        except(held, peer).map((j) => confirmations[j]),
      );
    const vouched = await toDealers((p) => join(common(p)('confirmation')(32), this.vouchFor(p, components)));
    return { components, digest: vouched[except(dealers, this.index)[0]].subarray(32) };
  }

  async rekey({ operation, newcomers = [], members }) {
    if (members && !newcomers.includes(this.index))
      for (const each of [...this.epoch.members, ...members].filter(({ fingerprint }) => fingerprint))
        this.served = [...this.served.filter(({ fingerprint }) => fingerprint !== each.fingerprint), each];
    const old = operation === 'rebuild' ? await this.handOver(newcomers, this.epoch) : this.epoch;
    const added = operation === 'add' ? newcomers : [];
    let made;
    if (added.includes(this.index)) for (const _ of ['seeds', 'digests']) await this.exchangeEach(() => []);
    else made = await this.deal(except(this.parties, ...added), old?.components);
    if (added.length > 0) made = await this.handOver(added, made);

    const output = (label) => transcript('epoch', ['id', this.id])(label)(32);
    const epoch = this.name.readUInt32LE(32) + 1;
    const keyId = epoch === 1 ? output('key id') : this.name.subarray(0, 32);
    const name = join(
      keyId,
      littleEndian(epoch, 4),
      output('tag').subarray(0, 16),
      requestDigest(this.task).subarray(0, 16),
    );
    await this.exchangeEach(() => name);
    const seeds = this.pairs.map((pair) => pair()('seed')(32));
    const list = members ?? this.epoch?.members ?? this.members;
    this.store.share = writeShare(this.index, { name, members: list, seeds, ...made }, this.served);
    return { keyId: keyId.toString('hex'), epoch };
  }
}
