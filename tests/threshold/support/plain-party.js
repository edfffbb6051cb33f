// One party in plain JavaScript. It checks nothing, so that it can go on after it has cheated.
//
// Besides those of plain-epochs.js, a cheat has any of these hooks:
//   products(round, records, id)                       changes this party's own z and c before it sends them
//   opening(round, bytes, pair)                        gives the component to vouch for instead
import {
  challenges,
  chunks,
  EXPORTED,
  join,
  mod,
  N,
  Point,
  sample,
  seal,
  sumOf,
  times,
  toEntries,
  toNumber,
  toScalars,
  transcript,
} from './formats.js';
import { matrix, product } from './lakey.js';
import { PlainEpochs } from './plain-epochs.js';

const ZERO = [0n, 0n];
/** Σ coefficient·share. */
const linear = (...terms) => [0, 1].map((pair) => mod(terms.reduce((sum, [c, x]) => sum + c * x[pair], 0n)));
const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
const xor = (a, b, ab) => [0, 1].map((pair) => a[pair] + b[pair] - 2n * ab[pair]);

class PlainParty extends PlainEpochs {
  records = [];
  place = this.parties.indexOf(this.index);

  /** With the previous party and the next. */
  async exchange(bodies) {
    const received = await this.exchangeEach((peer) => bodies[this.peers.indexOf(peer)]);
    return this.peers.map((peer) => received[peer]);
  }

  /** The next party's component and the previous one's. The lowest party's takes in those of the absent. */
  key() {
    const { members, components } = this.epoch;
    const absent = members.map(({ index }) => index).filter((index) => !this.parties.includes(index));
    const parts = (peer) => (peer === this.parties[0] ? [peer, ...absent] : [peer]);
    return this.peers
      .toReversed()
      .map((peer) => toEntries(sumOf(...parts(peer).map((j) => [1, components[j]]))));
  }

  random() {
    return this.streams.map(sample);
  }

  async multiply(factors) {
    const raw = (x, y, w = this.random()) => [mod(x[0] * y[0] + x[0] * y[1] + x[1] * y[0] + w[0] - w[1])];
    const records = factors.map(([x, y]) => {
      const a = this.random();
      return { x, y, a, z: raw(x, y), c: raw(a, y) };
    });
    this.cheat.products?.(this.round + 1, records, this.id);
    const halves = records.flatMap(({ z, c }) => [z, c]);
    const [, theirs] = await this.exchange([toScalars(halves.map(([own]) => own)), []]);
    for (const [i, bytes] of chunks(theirs, 32).entries()) halves[i].push(toNumber(bytes));
    this.records.push(...records);
    return records.map(({ z }) => z);
  }

  async open(shares, inExponent = []) {
    const points = inExponent.map((share) => share.map((x) => Point.BASE.multiplyUnsafe(x)));
    const [first, second] = [0, 1].map((pair) => {
      const bytes = join(
        toScalars(shares.map((x) => x[pair])),
        ...points.map((both) => both[pair].toBytes()),
      );
      return this.cheat.opening?.(this.round + 1, bytes, pair) ?? bytes;
    });
    const [third] = await this.exchange([transcript('open', ['component', second])('digest')(64), first]);
    const [scalars, others] = [chunks(third, 32), chunks(third.subarray(32 * shares.length), 33)];
    return [
      ...shares.map(([a, b], i) => mod(a + b + toNumber(scalars[i]))),
      ...points.map(([a, b], i) => a.add(b).add(Point.fromBytes(others[i]))),
    ];
  }

  async check() {
    await this.exchange([[], []]);
    const stream = challenges(this.id, ...(await this.open([this.random()])));
    const r = sample(stream);
    const rho = await this.open(this.records.map(({ x, a }) => linear([r, x], [1n, a])));
    const terms = this.records.map(({ y, z, c }, i) => [
      sample(stream),
      linear([r, z], [1n, c], [-rho[i], y]),
    ]);
    await this.open([linear(...terms)]);
  }

  async derive(users) {
    const rows = users.flatMap((user) => matrix(this.epoch.keyId, user));
    const z = this.key().map((component) => product(rows, component));
    const bit = (j, row, b) => [0, 1].map((i) => BigInt((this.place + i) % 3 === j && (z[i][row] >> b) & 1));
    const grid = (width, cell) => times(rows.length, (row) => times(width, (b) => cell(row, b)));
    const multiplyGrid = async (width, factors) => {
      const products = await this.multiply(grid(width, factors).flat());
      return grid(width, (row, b) => products[row * width + b]);
    };

    const t = await multiplyGrid(12, (row, b) => [bit(0, row, b), bit(1, row, b)]);
    const e = grid(12, (row, b) => xor(bit(0, row, b), bit(1, row, b), t[row][b]));
    const u = await multiplyGrid(12, (row, b) => [e[row][b], bit(2, row, b)]);
    // Entry b of these two is for position b + 1.
    const addends = grid(11, (row, b) => [
      xor(e[row][b + 1], bit(2, row, b + 1), u[row][b + 1]),
      add(t[row][b], u[row][b]),
    ]);
    const generated = await multiplyGrid(11, (row, b) => addends[row][b]);

    const keys = users.map(() => ZERO);
    let carries = generated.map(([first]) => first);
    for (let position = 2; position < 12; position++) {
      const factors = carries.map((carry, row) => [
        xor(...addends[row][position - 1], generated[row][position - 1]),
        carry,
      ]);
      const products = await this.multiply(factors);
      carries = products.map((each, row) => add(each, generated[row][position - 1]));
      for (const row of position < 4 ? [] : rows.keys()) {
        const [user, weight] = [Math.floor(row / 37), 1n << BigInt(8 * (row % 37) + position - 4)];
        keys[user] = linear([1n, keys[user]], [weight, xor(...factors[row], products[row])]);
      }
    }
    return keys;
  }

  async sign(keys, digests) {
    const count = keys.length;
    const [nonces, masks] = times(2, () => times(count, () => this.random()));
    const products = await this.multiply([
      ...times(count, (i) => [nonces[i], masks[i]]),
      ...times(count, (i) => [masks[i], keys[i]]),
    ]);
    await this.check();
    const opened = await this.open(products.slice(0, count), [...keys, ...nonces]);
    const [us, publicKeys, points] = times(3, (part) => opened.slice(part * count, (part + 1) * count));
    const shares = us.map((u, i) => {
      const inverse = Point.Fn.inv(u);
      return linear([inverse * toNumber(digests[i]), masks[i]], [inverse * points[i].x, products[count + i]]);
    });
    const signatures = (await this.open(shares)).map((s, i) => {
      const isHigh = s > N / 2n;
      const signature = new Uint8Array(toScalars([points[i].x % N, isHigh ? N - s : s]));
      return { signature, recovery: Number(points[i].y % 2n) ^ Number(isHigh) };
    });
    return { publicKeys: publicKeys.map((point) => point.toBytes()), signatures };
  }

  async run(request) {
    await this.agree(request);
    if (this.hasFormat1 && !request.members) await this.migrate();
    if (!request.users) return this.rekey(request);
    this.streams = this.peers.map((peer) => this.pairs[peer](['seed', this.epoch.seeds[peer]])('scalars'));
    const keys = await this.derive(request.users);
    if (request.operation === 'sign') return this.sign(keys, request.digests);
    await this.check();
    const publicKeys = (await this.open([], keys)).map((point) => point.toBytes());
    if (request.operation === 'public-key') return { publicKeys };
    const share = (key, i) =>
      seal(join(EXPORTED, [this.place], this.id.subarray(0, 16), publicKeys[i], toScalars(key)));
    return { publicKeys, shares: keys.map(share) };
  }
}

/** Stands in for a `Party`. */
export function plainParty(index, store, cheat = {}) {
  const play = (task, link, members) =>
    new PlainParty(index, store, link, members, cheat).run(task).finally(() => link.close());
  return {
    change: ({ change, link }) => play(change, link, change.members),
    run({ request, link, parties = [0, 1, 2], members = [] }) {
      const listed = (index) => members.find((member) => member.index === index) ?? { index };
      return play(request, link, parties.map(listed));
    },
  };
}
