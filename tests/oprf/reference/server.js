// A plain server of the `gold` mode. It reads only well-formed messages, in their order.
import { answerOffers, SENDER_COIN_BYTES } from './base-transfers.js';
import { complement, join, range, reader, toBytes } from './bytes.js';
import { extensionBytes, ROOTS_BYTES, receiverOf, SETUP_BYTES, senderOf } from './extension.js';
import { dot, elements, encode, mod, nonzero, power } from './field.js';
import { KIND, Party, REQUEST_HEAD_BYTES, requestDigest, responseHead, sessionId } from './framing.js';
import { POINTS } from './prf.js';
import { DEGREE, firstRelation, gammaOf, RADIX, STEPS, secondRelation, weightsOf } from './relations.js';
import { digitsOf } from './trees.js';
import { A, B, combine, commit, DEPTH, hold } from './vole.js';

const MAX_BATCH = 256;
const X = [0n, 1n];

export class Server extends Party {
  constructor(key, cheat = {}) {
    super(cheat.pk ?? key.pk, cheat);
    Object.assign(this, { key, k: this.choose('k', key.k) });
  }

  /** The coins for a request, the head of its response, and a reader of its body. */
  #begin(kind, request, randomness) {
    const coins = this.key.coins(requestDigest(request), randomness);
    return {
      coins,
      head: responseHead(kind, request, coins(32)),
      take: reader(request.subarray(REQUEST_HEAD_BYTES)),
    };
  }

  accept(opening, randomness) {
    const { coins, head, take } = this.#begin(KIND.acceptance, opening, randomness);
    this.id = sessionId(head);
    this.check("the opening's key", take(32).equals(this.pk));
    const base = answerOffers(
      opening.subarray(3, 35),
      take(),
      requestDigest(opening),
      coins(SENDER_COIN_BYTES),
    );
    this.receiver = receiverOf(
      this.salt("server's trees"),
      base.pads,
      coins(ROOTS_BYTES),
      this.cheat.falseSetupTag,
    );

    [this.extensionSecret, this.secretOfA] = [coins(16), coins(A.digitBytes)];
    const choices = complement(join(this.extensionSecret, this.secretOfA));
    const { message, pads } = this.receiver.extend(this.salt('opening'), choices);
    [this.reversePads, this.padsOfA] = [pads.slice(0, 128), pads.slice(128)];
    return join(head, toBytes(MAX_BATCH, 4), base.ciphertexts, this.receiver.setup, message);
  }

  /** α, and 32 successive 16th powers. */
  #chain(alpha, index) {
    const chain = [alpha];
    for (const step of range(STEPS))
      chain.push(this.choose(`chain ${index} step ${step}`, power(chain[step], 16n)));
    return chain;
  }

  /** Message 2, from message 1. */
  commit(message, randomness) {
    const { coins, head, take } = this.#begin(KIND.response, message, randomness);
    const count = message.readUInt32LE(REQUEST_HEAD_BYTES - 4);
    if (this.number === 0) {
      this.sender = senderOf(
        this.salt("client's trees"),
        this.extensionSecret,
        this.reversePads,
        take(SETUP_BYTES),
      );
      this.check("the extension's trees", this.sender.isConsistent);
    }
    const transfers = this.sender.extend(this.salt('gold B transfers'), take(extensionBytes(B.digitBytes)));
    this.check('the extension', transfers.isConsistent);
    const digits = digitsOf(this.secretOfA, A.trees, DEPTH);
    const { keys } = hold(this, A, { message, take, digits, pads: this.padsOfA, rows: count + 2 });

    const [seed, roots] = [coins(32), coins(16 * B.trees)];
    const [alpha, masks] = [
      this.choose('alpha', nonzero(coins, POINTS.length + count)),
      elements(coins, DEGREE + 1),
    ];
    const lambda = weightsOf(seed);
    const D = this.choose('D', mod(this.k - dot(lambda, digits)));
    const v = this.choose('v', combine(lambda, keys).slice(0, -1));
    const chains = alpha.map((value, index) => this.#chain(value, index));

    const values = [this.k, ...v, ...chains.flat(), ...masks];
    const vole = commit(this, B, { start: join(head, seed, encode(D)), roots, pads: transfers.pads, values });
    const rows = combine(RADIX, vole.tags).map((tag, row) => [tag, values[row]]);
    const [r, gamma] = [chains.map((chain) => chain[STEPS]), gammaOf(this.challenges(vole.history), count)];
    const { eta, history } = vole;
    this.batches.push({ count, digits, roots, lambda, alpha, masks, v, r, rows, gamma, eta, history });
    return vole.message;
  }

  /** Message 4, from message 3. */
  prove(message, randomness) {
    const { coins, head, take } = this.#begin(KIND.response, message, randomness);
    const { gamma, v, r, history } = this.batch;
    const [aSum, cSum] = elements(take, 2);
    this.check('the link', dot(gamma, v) === mod(cSum + aSum * this.k));

    const Z = this.choose(
      'Z',
      POINTS.map((point, j) => mod(r[j] * (this.k + point))),
    );
    const challenges = this.challenges(history).append('message', join(head, encode(Z)));
    const { chi, total } = firstRelation(challenges, X, { ...this.batch, aSum, cSum, Z });

    this.secretOfA = coins(A.digitBytes);
    const transfers = this.receiver.extend(this.salt('gold next transfers'), complement(this.secretOfA));
    this.padsOfA = transfers.pads;
    const rest = join(encode(total.slice(0, DEGREE)), this.choose('extension', transfers.message));
    Object.assign(this.batch, { firstChi: chi, history: challenges.append('rest', rest).digest('history') });
    return join(head, encode(Z), rest);
  }

  /** Message 6, from message 5. */
  answer(message, randomness) {
    const { head, take } = this.#begin(KIND.response, message, randomness);
    const { count, v, r, history } = this.batch;
    const m = elements(take, count);
    const z = this.choose(
      'z',
      m.map((mi, i) => mod(r[POINTS.length + i] * (v[i + 1] + mi))),
    );
    const challenges = this.challenges(history).append('message', join(head, encode(z)));
    const { chi, total } = secondRelation(challenges, X, { ...this.batch, m, z });
    this.batch.secondChi = chi;
    this.number += 3;
    return join(head, encode(z, total.slice(0, 2)));
  }
}
