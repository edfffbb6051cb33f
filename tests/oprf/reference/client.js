// A plain client of the `gold` mode. It reads only well-formed messages, in their order.
import { CIPHERTEXTS_BYTES, offer } from './base-transfers.js';
import { complement, join, reader, toBytes, toNumber, transcript } from './bytes.js';
import { ROOTS_BYTES, receiverOf, SETUP_BYTES, senderOf } from './extension.js';
import { divide, dot, elements, encode, G, mod, nonzero, power } from './field.js';
import {
  header,
  KIND,
  Party,
  RESPONSE_HEAD_BYTES,
  requestDigest,
  requestHead,
  sessionId,
} from './framing.js';
import { digestOfPowers, hashInput, outputOf, POINTS } from './prf.js';
import {
  DEGREE,
  firstRelation,
  gammaOf,
  RADIX,
  rowsOfB,
  secondRelation,
  valueAt,
  weightsOf,
} from './relations.js';
import { digitsOf } from './trees.js';
import { A, B, combine, commit, DEPTH, hold } from './vole.js';

const coinsOf = (randomness, purpose) =>
  transcript('oprf/client').append('randomness', randomness).append('purpose', purpose).output('coins');

const bodyOf = (response) => reader(response.subarray(RESPONSE_HEAD_BYTES));

export class Client extends Party {
  open(randomness) {
    const coins = coinsOf(randomness, header(KIND.opening));
    const [nonce, seed] = [coins(32), coins(32)];
    this.extensionSecret = coins(16);
    this.base = offer(nonce, seed, complement(this.extensionSecret));
    this.opening = join(requestHead(KIND.opening, nonce, 0, 0), this.pk, this.base.offers);
    return this.opening;
  }

  connect(acceptance, randomness) {
    this.id = sessionId(acceptance);
    const take = bodyOf(acceptance);
    this.maxBatch = take(4).readUInt32LE();
    const basePads = this.base.receive(requestDigest(this.opening), take(CIPHERTEXTS_BYTES));
    this.sender = senderOf(this.salt("server's trees"), this.extensionSecret, basePads, take(SETUP_BYTES));
    this.check("the extension's trees", this.sender.isConsistent);

    const pads = this.#sendTransfers('opening', take());
    const reversePads = pads.slice(0, 128);
    const coins = coinsOf(randomness, join(reversePads.flat().map((pad) => toBytes(pad, 16))));
    this.receiver = receiverOf(
      this.salt("client's trees"),
      reversePads,
      coins(ROOTS_BYTES),
      this.cheat.falseSetupTag,
    );
    this.padsOfA = pads.slice(128);
  }

  #sendTransfers(purpose, message) {
    const { pads, isConsistent } = this.sender.extend(this.salt(purpose), message);
    this.check('the extension', isConsistent);
    return pads;
  }

  #head(step) {
    return requestHead(KIND.request, this.id, this.number + step, this.batch.count);
  }

  /** Message 1. */
  prepare(count, randomness) {
    const coins = coinsOf(randomness, join(this.id, toBytes(this.number, 4)));
    const [secret, roots] = [coins(B.digitBytes), coins(16 * A.trees)];
    const [a, [mask]] = [nonzero(coins, count + 1), elements(coins, 1)];
    const transfers = this.receiver.extend(this.salt('gold B transfers'), complement(secret));
    const digits = digitsOf(secret, B.trees, DEPTH);
    this.batches.push({ count, a, mask, roots, digits, delta: toNumber(secret), padsOfB: transfers.pads });

    const setup = this.number === 0 ? this.receiver.setup : Buffer.alloc(0);
    const start = join(this.#head(0), setup, this.choose('extension', transfers.message));
    const { message, tags, eta } = commit(this, A, {
      start,
      roots,
      pads: this.padsOfA,
      values: [...a, mask],
    });
    Object.assign(this.batch, { tags, eta });
    return message;
  }

  /** Message 3, from message 2. */
  link(message) {
    const { count, a, tags, digits, padsOfB: pads } = this.batch;
    const take = bodyOf(message);
    const [lambda, [D]] = [weightsOf(take(32)), elements(take, 1)];
    const { keys, history } = hold(this, B, { message, take, digits, pads, rows: rowsOfB(count) + 1 });
    const rows = combine(RADIX, keys).map((key) => [key]);

    const e = combine(lambda, tags);
    const c = a.map((ai, i) => mod(e[i] - ai * D));
    const gamma = gammaOf(this.challenges(history), count);
    const [aSum, cSum] = [this.choose('aSum', dot(gamma, a)), this.choose('cSum', dot(gamma, c))];
    Object.assign(this.batch, { rows, history, c, gamma, aSum, cSum });
    return join(this.#head(1), encode(aSum, cSum));
  }

  /** Takes message 4. */
  verify(message) {
    const { delta, history } = this.batch;
    const take = bodyOf(message);
    const Z = elements(take, POINTS.length);
    const challenges = this.challenges(history).append(
      'message',
      join(message.subarray(0, RESPONSE_HEAD_BYTES), encode(Z)),
    );
    const [proof, extension] = [elements(take, DEGREE), take()];
    this.padsOfA = this.#sendTransfers('gold next transfers', extension);

    const { total } = firstRelation(challenges, [delta], { ...this.batch, Z });
    this.check('the first proof', valueAt(proof, delta) === total[0]);
    this.check('nonzero Z', !Z.includes(0n));
    this.check('the public key', digestOfPowers(Z).equals(this.pk));
    this.batch.history = challenges.append('rest', join(encode(proof), extension)).digest('history');
  }

  /** Message 5. */
  query(context, inputs) {
    const { a, c } = this.batch;
    const m = inputs.map((input, i) => mod(a[i + 1] * hashInput(this.pk, context, input) - c[i + 1]));
    Object.assign(this.batch, { context, inputs, m });
    return join(this.#head(2), encode(m));
  }

  /** The outputs, from message 6. */
  finalize(message) {
    const { count, a, delta, history, context, inputs } = this.batch;
    const take = bodyOf(message);
    const [z, proof] = [elements(take, count), elements(take, 2)];
    const challenges = this.challenges(history).append(
      'message',
      join(message.subarray(0, RESPONSE_HEAD_BYTES), encode(z)),
    );
    const { total } = secondRelation(challenges, [delta], { ...this.batch, z });
    this.check('the second proof', valueAt(proof, delta) === total[0]);
    this.check('nonzero z', !z.includes(0n));
    this.number += 3;
    return inputs.map((input, i) => outputOf(this.pk, context, input, power(divide(z[i], a[i + 1]), G)));
  }
}
