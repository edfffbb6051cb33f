// VOLE modulo p. For each tree and row, the owner of the value u gets a tag e, and the holder gets q = e + digit·u.
import { chunks, indexed, join, range, remembered } from './bytes.js';
import { decode, dot, ELEMENT_BYTES, elements, encode, mod } from './field.js';
import { grow, regrow, sendTrees, treesBytes } from './trees.js';

export const DEPTH = 6;
/** The client owns the trees of A, and the server those of B. */
export const A = { name: 'A', trees: 86, digitBytes: 65 };
export const B = { name: 'B', trees: 8, digitBytes: 6 };

const tape = remembered(
  (salt, index, seed, rows) => decode(indexed('gold row', salt, index, seed, ELEMENT_BYTES * rows)),
  B.trees << DEPTH,
);

/** For each row of one tree, Σ s_j and −Σ j·s_j over the leaves that are known. */
const fold = remembered((salt, tree, seeds, rows) => {
  const [sums, tags] = [Array(rows).fill(0n), Array(rows).fill(0n)];
  for (const [leaf, seed] of seeds.entries()) {
    if (!seed) continue;
    const weight = BigInt(leaf);
    tape(salt, (tree << DEPTH) + leaf, seed, rows).forEach((element, row) => {
      sums[row] += element;
      tags[row] -= weight * element;
    });
  }
  return { sums, tags };
});

function checkOf(party, hashed, rows) {
  const start = party.challenges().append('message', hashed);
  return {
    eta: [...elements(start.output('eta'), rows - 1), 1n],
    digest: (total, tags) =>
      start.append('total', encode(total)).append('tags', encode(tags)).digest('check'),
    history: (rest) => start.append('rest', rest).digest('history'),
  };
}

/** Σ weight·value over the trees, for each row. */
export const combine = (weights, trees) =>
  trees[0].map((_, row) =>
    dot(
      weights,
      trees.map((rows) => rows[row]),
    ),
  );

/**
 * The owner's side. The last of `values` masks the check, and `start` is the message so far.
 *
 * A cheat's `corrections` adds `errors` to the first rows of one `tree`. It answers the check as if the holder's digit
 * were `guess`, and goes on with the true `digit`, so that no later check can notice.
 */
export function commit(party, { name }, { start, roots, pads, values }) {
  const [treeSalt, tapeSalt] = ['trees', 'tapes'].map((use) => party.salt(`gold ${name} ${use}`));
  const trees = grow(treeSalt, DEPTH, roots);
  const folds = trees.map(({ seeds }, tree) => fold(tapeSalt, tree, seeds, values.length));

  const lie = party.cheat.corrections;
  const error = (tree, row) => (tree === lie?.tree && lie.errors[row]) || 0n;
  const tagsFor = (digit = 0) =>
    folds.map(({ tags }, tree) => tags.map((tag, row) => mod(tag + BigInt(digit) * error(tree, row))));
  const corrections = folds.map(({ sums }, tree) =>
    sums.map((sum, row) => values[row] - sum + error(tree, row)),
  );

  const hashed = join(start, sendTrees(treeSalt, trees, pads, party.cheat.falseTag), encode(corrections));
  const { eta, digest, history } = checkOf(party, hashed, values.length);
  const total = dot(eta, values);
  const rest = join(
    encode(total),
    digest(
      total,
      tagsFor(lie?.guess).map((tags) => dot(eta, tags)),
    ),
  );
  return { message: join(hashed, rest), tags: tagsFor(lie?.digit), eta, history: history(rest) };
}

/** The holder's side. `take` reads the VOLE, which ends `message`, and `rows` counts its mask. */
export function hold(party, { name, trees: count }, { message, take, digits, pads, rows }) {
  const [treeSalt, tapeSalt] = ['trees', 'tapes'].map((use) => party.salt(`gold ${name} ${use}`));
  const { trees, isConsistent } = regrow(treeSalt, DEPTH, digits, pads, take(treesBytes(count, DEPTH)));
  party.check(`the trees of ${name}`, isConsistent);

  const corrections = chunks(take(count * rows * ELEMENT_BYTES), rows * ELEMENT_BYTES).map(decode);
  const keys = trees.map(({ seeds }, tree) => {
    const { sums, tags } = fold(tapeSalt, tree, seeds, rows);
    return range(rows).map((row) =>
      mod(BigInt(digits[tree]) * (corrections[tree][row] + sums[row]) + tags[row]),
    );
  });

  const rest = take();
  const [total] = decode(rest.subarray(0, ELEMENT_BYTES));
  const { eta, digest, history } = checkOf(party, message.subarray(0, -rest.length), rows);
  const tags = keys.map((row, tree) => dot(eta, row) - BigInt(digits[tree]) * total);
  party.check(`VOLE ${name}`, digest(total, tags).equals(rest.subarray(ELEMENT_BYTES)));
  return { keys, history: history(rest) };
}
