// The 128 base transfers of Masny and Rindal, over ML-KEM-768. Pads are numbers, and a sender has a pair for each transfer.
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { bit, chunks, join, range, reader, remembered, toBytes, toNumber, transcript } from './bytes.js';

const TRANSFERS = 128;
const MODULUS = 3329;
const VECTOR_BYTES = 1152;
const CIPHERTEXT_BYTES = 1088;
export const CIPHERTEXTS_BYTES = 2 * TRANSFERS * CIPHERTEXT_BYTES;

function encode(vector) {
  const bytes = Buffer.alloc(VECTOR_BYTES);
  for (let at = 0; at < vector.length; at += 2)
    bytes.writeUIntLE(vector[at] | (vector[at + 1] << 12), 1.5 * at, 3);
  return bytes;
}

const decode = (bytes) =>
  range(768).map((at) => (bytes.readUInt16LE(Math.floor(1.5 * at)) >> (4 * (at % 2))) & 0xfff);

/** Each 336 bits are a fraction, which gives 16 digits in base 3329. */
function sample(stream) {
  const vector = [];
  for (const bytes of chunks(stream(48 * 42), 42)) {
    let fraction = toNumber(bytes);
    for (let digit = 0; digit < 16; digit++) {
      fraction = BigInt.asUintN(336, fraction) * BigInt(MODULUS);
      vector.push(Number(fraction >> 336n));
    }
  }
  return vector;
}

const run = (purpose, nonce) =>
  transcript(`ot/${purpose}`, [
    ['nonce', nonce],
    ['run', toBytes(0, 4)],
  ]);

/** `vector` plus or minus the hash of the other one. */
function shifted(vector, sign, nonce, place, rho, other) {
  const hash = run('offset', nonce).append('place', place).append('rho', rho).append('other', other);
  const offset = sample(hash.output('vector'));
  return encode(decode(vector).map((value, at) => (value + MODULUS + sign * offset[at]) % MODULUS));
}

function padsOf(nonce, requestDigest, ciphertexts) {
  const digest = run('run', nonce)
    .append('request', requestDigest)
    .append('response', ciphertexts)
    .digest('run');
  const start = transcript('ot/pad').append('run', digest);
  return (place, secret) => toNumber(start.append('place', place).append('secret', secret).output('pad')(16));
}

/** The receiver's `offers`, and a function from the sender's ciphertexts to the chosen pads. */
export const offer = remembered((nonce, seed, choices) => {
  const transfers = range(TRANSFERS).map((transfer) => {
    const coins = run('receiver', nonce).append('seed', seed).append('transfer', [transfer]).output('coins');
    const { publicKey, secretKey } = ml_kem768.keygen(coins(64));
    const take = reader(publicKey);
    const [t, rho, place] = [take(VECTOR_BYTES), take(), [transfer, bit(choices, transfer)]];
    const other = encode(sample(coins));
    const chosen = shifted(t, -1, nonce, place, rho, other);
    return { secretKey, place, sent: place[1] ? [other, chosen, rho] : [chosen, other, rho] };
  });
  function receive(requestDigest, ciphertexts) {
    const [pad, each] = [padsOf(nonce, requestDigest, ciphertexts), chunks(ciphertexts, CIPHERTEXT_BYTES)];
    return transfers.map(({ secretKey, place }) =>
      pad(place, ml_kem768.decapsulate(each[2 * place[0] + place[1]], secretKey)),
    );
  }
  return { offers: join(transfers.map(({ sent }) => sent)), receive: remembered(receive) };
});

export const SENDER_COIN_BYTES = 2 * TRANSFERS * 32;

/** The sender's `ciphertexts` and `pads`. */
export const answerOffers = remembered((nonce, offers, requestDigest, coinBytes) => {
  const coins = reader(coinBytes);
  const sealed = chunks(offers, 2 * VECTOR_BYTES + 32).map((bytes, transfer) => {
    const take = reader(bytes);
    const [r, rho] = [[take(VECTOR_BYTES), take(VECTOR_BYTES)], take()];
    const key = (j) => join(shifted(r[j], 1, nonce, [transfer, j], rho, r[1 - j]), rho);
    return [0, 1].map((j) => ml_kem768.encapsulate(key(j), coins(32)));
  });
  const ciphertexts = join(sealed.flat().map(({ cipherText }) => cipherText));
  const pad = padsOf(nonce, requestDigest, ciphertexts);
  const pads = sealed.map((pair, transfer) =>
    pair.map(({ sharedSecret }, j) => pad([transfer, j], sharedSecret)),
  );
  return { ciphertexts, pads };
});
