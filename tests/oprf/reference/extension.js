// SoftSpoken's extension with k = 4. The receiver owns 32 trees, and the sender's Δ has their digits.
// A string of bits, one for each row, is a number.
import { chunks, indexed, join, range, reader, remembered, toBytes, toNumber, transcript } from './bytes.js';
import { digitsOf, grow, regrow, sendTrees, treesBytes, xor } from './trees.js';

const [TREES, DEPTH, CHECK_ROWS] = [32, 4, 144];
const CHECK_BYTES = CHECK_ROWS / 8;
export const ROOTS_BYTES = 16 * TREES;
export const SETUP_BYTES = treesBytes(TREES, DEPTH);
export const extensionBytes = (choiceBytes) => TREES * (choiceBytes + CHECK_BYTES) + CHECK_BYTES + 32;

const tapesOf = (salt, trees, length) =>
  trees.map(({ seeds }, tree) =>
    seeds.map(
      (seed, leaf) => seed && toNumber(indexed('ot tapes', salt, (tree << DEPTH) + leaf, seed, length)),
    ),
  );

/** For each row, the sum over all trees of tape·(leaf + digit) + correction·digit, in that tree's four columns. */
function rowsOf(length, tapes, digits, corrections = []) {
  const columns = tapes.flatMap((leaves, tree) =>
    range(DEPTH).map((l) => {
      const chosen = leaves.filter((_, leaf) => ((leaf ^ digits[tree]) >> l) & 1);
      const column = xor([...chosen, (digits[tree] >> l) & 1 ? corrections[tree] : 0n]);
      return column.toString(2).padStart(8 * length, '0');
    }),
  );
  const row = (at) => BigInt(`0b${columns.reduce((bits, column) => column.at(-1 - at) + bits, '')}`);
  return range(8 * length).map(row);
}

const bitsOf = (bytes) => range(8 * bytes.length).map((at) => BigInt((bytes[at >> 3] >> (at & 7)) & 1));

/** The matrix (H | I), with H[j][i] = key[i + j], times the rows. */
function hashRows(check, rows) {
  const key = bitsOf(check.output('consistency')(rows.length / 8));
  const [hashed, mask] = [rows.slice(0, -CHECK_ROWS), rows.slice(-CHECK_ROWS)];
  return mask.map((row, j) => row ^ xor(hashed.filter((_, i) => key[i + j])));
}

const checkOf = (setup, salt, corrections) =>
  transcript('ot/extension')
    .append('trees', transcript('ot/setup').append('setup', setup).digest('digest'))
    .append('batch', salt)
    .append('corrections', corrections);

function conclude(check, uHash, vHash) {
  const whole = check.append('u hash', uHash).append('v hash', join(vHash.map((row) => toBytes(row, 16))));
  const salt = whole.digest('pads');
  const pad = (row, at) => toNumber(indexed('ot pads ', salt, at, toBytes(row, 16), 16));
  return { digest: whole.digest('check'), pad };
}

/** The party that chooses. It sends `setup` once, and `extend()` gives a `message` and the chosen `pads`. */
export const receiverOf = remembered((treeSalt, basePads, roots, falseTag) => {
  const trees = grow(treeSalt, DEPTH, roots);
  const setup = sendTrees(treeSalt, trees, basePads, falseTag);
  function extend(salt, choices) {
    const length = choices.length + CHECK_BYTES;
    const tapes = tapesOf(salt, trees, length);
    const u = join(choices, toBytes(xor(tapes[0]), length).subarray(choices.length));
    const corrections = join(tapes.map((leaves) => toBytes(xor(leaves) ^ toNumber(u), length)));
    const [rows, check] = [rowsOf(length, tapes, Array(TREES).fill(0)), checkOf(setup, salt, corrections)];
    const uHash = toBytes(xor(hashRows(check, bitsOf(u)).map((sum, j) => sum << BigInt(j))), CHECK_BYTES);
    const { digest, pad } = conclude(check, uHash, hashRows(check, rows));
    return { message: join(corrections, uHash, digest), pads: rows.slice(0, -CHECK_ROWS).map(pad) };
  }
  return { setup, extend: remembered(extend) };
});

/** The party that gets both pads of each transfer. */
export const senderOf = remembered((treeSalt, delta, basePads, setup) => {
  const [digits, offset] = [digitsOf(delta, TREES, DEPTH), toNumber(delta)];
  const { trees, isConsistent } = regrow(treeSalt, DEPTH, digits, basePads, setup);
  function extend(salt, message) {
    const take = reader(message);
    const [corrections, uHash, stated] = [take(message.length - CHECK_BYTES - 32), take(CHECK_BYTES), take()];
    const length = corrections.length / TREES;
    const rows = rowsOf(
      length,
      tapesOf(salt, trees, length),
      digits,
      chunks(corrections, length).map(toNumber),
    );
    const [check, u] = [checkOf(setup, salt, corrections), bitsOf(uHash)];
    const { digest, pad } = conclude(
      check,
      uHash,
      hashRows(check, rows).map((row, j) => row ^ (offset * u[j])),
    );
    const pads = rows.slice(0, -CHECK_ROWS).map((row, at) => [pad(row, at), pad(row ^ offset, at)]);
    return { pads, isConsistent: digest.equals(stated) };
  }
  return { isConsistent, extend: remembered(extend) };
});
