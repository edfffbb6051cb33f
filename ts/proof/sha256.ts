/** SHA-256 as a circuit, after FIPS 180-4. Proofs bind a circuit's gates, so their order here must not change. */
import { count, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Circuit } from './circuit.ts';
import { CircuitBuilder, type Word } from './circuit-builder.ts';
import type { Bit } from './gates.ts';

const BLOCK_BITS = 512;
const ROUNDS = 64;
/** Sixteen blocks, less the shortest padding. */
const MAX_MESSAGE_BYTES = 16 * 64 - 9;

type State = [Word, Word, Word, Word, Word, Word, Word, Word];

/** The first 32 bits after the point in the `degree`th roots of the first primes. */
function rootFractions(degree: bigint, howMany: number): bigint[] {
  const primes: bigint[] = [];
  for (let n = 2n; primes.length < howMany; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  return primes.map((prime) => {
    let root = 0n;
    for (let bit = 1n << 36n; bit > 0n; bit >>= 1n) {
      if ((root | bit) ** degree <= prime << (32n * degree)) root |= bit;
    }
    return BigInt.asUintN(32, root);
  });
}

/** The pieces of a big-endian number, in the order of its bytes. */
function split(bits: Word, width: number): Word[] {
  return Array.from({ length: bits.length / width }, (_, i) =>
    bits.slice(i * width, (i + 1) * width),
  ).reverse();
}

function padded(builder: CircuitBuilder, message: Word): Word {
  const zeros = new Array<Bit>(-(message.length + 65) & (BLOCK_BITS - 1)).fill(0);
  return [...builder.constant(BigInt(message.length), 64), ...zeros, 1, ...message];
}

function schedule(builder: CircuitBuilder, block: Word): Word[] {
  const sigma = (x: Word, first: number, second: number, shift: number) =>
    builder.xor(builder.rotateRight(x, first), builder.rotateRight(x, second), builder.shiftRight(x, shift));
  const words = split(block, 32);
  const back = (distance: number) => words.at(-distance) as Word;
  while (words.length < ROUNDS) {
    words.push(builder.add(back(16), back(7), sigma(back(15), 7, 18, 3), sigma(back(2), 17, 19, 10)));
  }
  return words;
}

function round(builder: CircuitBuilder, [a, b, c, d, e, f, g, h]: State, constant: Word, word: Word): State {
  const sigma = (x: Word, ...places: [number, number, number]) =>
    builder.xor(...(places.map((each) => builder.rotateRight(x, each)) as [Word, Word, Word]));
  // Each with one AND for a bit, where the standard's formulas have two and three.
  const choice = builder.xor(g, builder.and(e, builder.xor(f, g)));
  const majority = builder.xor(b, builder.and(builder.xor(a, b), builder.xor(b, c)));
  // The terms that may be constant come first, where they fold.
  const sum = builder.add(constant, word, h, choice, sigma(e, 6, 11, 25));
  return [builder.add(majority, sigma(a, 2, 13, 22), sum), a, b, c, builder.add(d, sum), e, f, g];
}

/** The circuit with one input, a message of exactly `messageLength` bytes, and one output, its SHA-256. */
export async function sha256Circuit(options: { messageLength: number }): Promise<Circuit> {
  const { messageLength } = named('sha256Circuit()', options, ['messageLength']);
  if (count('messageLength', messageLength) > MAX_MESSAGE_BYTES) {
    throw new PqveilError('too-large', `messageLength is past the limit of ${MAX_MESSAGE_BYTES} bytes.`);
  }
  const builder = new CircuitBuilder();
  const toWord = (value: bigint) => builder.constant(value, 32);
  const constants = rootFractions(3n, ROUNDS).map(toWord);
  let state = rootFractions(2n, 8).map(toWord) as State;
  for (const block of split(padded(builder, builder.input(8 * messageLength)), BLOCK_BITS)) {
    const mixed = schedule(builder, block).reduce(
      (working, word, i) => round(builder, working, constants[i] as Word, word),
      state,
    );
    state = state.map((word, i) => builder.add(word, mixed[i] as Word)) as State;
  }
  builder.output(state.reverse().flat());
  return builder.build();
}
