// The heads of messages, and the hashes that bind a batch to its session.
import { join, remembered, toBytes, transcript } from './bytes.js';

const MODE = 67;
export const KIND = { key: 13, opening: 16, acceptance: 17, request: 18, response: 19, publicKey: 29 };
export const [REQUEST_HEAD_BYTES, RESPONSE_HEAD_BYTES] = [43, 67];

export const header = (kind) => Buffer.of(1, kind, MODE);

export const requestHead = (kind, name, number, count) =>
  join(header(kind), name, toBytes(number, 4), toBytes(count, 4));

export const requestDigest = remembered((request) =>
  transcript('oprf/request').append('request', request).digest('digest'),
);

export const responseHead = (kind, request, nonce) => join(header(kind), requestDigest(request), nonce);

export const sessionId = (acceptance) =>
  transcript('oprf/run')
    .append('request', acceptance.subarray(3, 35))
    .append('nonce', acceptance.subarray(35, RESPONSE_HEAD_BYTES))
    .digest('run');

/** What both parties share. */
export class Party {
  /** The number of the present batch's first request. */
  number = 0;
  /** The checks that the peer has failed. A real party stops at the first, and this one goes on to list them all. */
  failed = [];
  /** Each batch's values, secret ones included, for tests to look at. */
  batches = [];

  /** `cheat` has a party's deviations, and is empty for an honest one. */
  constructor(pk, cheat = {}) {
    Object.assign(this, { pk, cheat });
  }

  get batch() {
    return this.batches.at(-1);
  }

  check(name, holds) {
    if (!holds) this.failed.push(name);
  }

  /** The value that this party goes on with: the honest one, unless its cheat has a function of this name. */
  choose(name, honest) {
    return this.cheat[name]?.(honest, this.batch) ?? honest;
  }

  salt(purpose) {
    return transcript('oprf/session')
      .append('id', this.id)
      .append('number', toBytes(this.number, 4))
      .digest(purpose);
  }

  /** The transcript that a batch's challenges come from. */
  challenges(history = []) {
    return transcript('oprf/gold/batch')
      .append('session', this.id)
      .append('key', this.pk)
      .append('history', history);
  }
}
