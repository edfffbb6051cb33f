// Trees of seeds. Their owner knows every leaf, and their holder all but one in each. Bit l of a leaf's number is its
// turn at level l. Nodes, seeds, tags and pads are numbers.
import { bit, chunks, indexed, join, range, remembered, toBytes, toNumber, transcript } from './bytes.js';

export const xor = (numbers) => numbers.reduce((sum, number) => sum ^ (number ?? 0n), 0n);
export const treesBytes = (count, depth) => count * 32 * (depth + 1) + 32;

/** The leaf that the holder of `secret` lacks in each tree. It chose the complement in the transfers. */
export const digitsOf = (secret, count, depth) =>
  range(count).map((tree) =>
    range(depth).reduce((digit, l) => digit + (bit(secret, tree * depth + l) << l), 0),
  );

/** The left and the right children of a level. An unknown node has unknown children. */
function children(salt, firstIndex, nodes) {
  const pairs = nodes.map((node, at) => {
    if (node === undefined) return [];
    return chunks(indexed('ot node ', salt, firstIndex + nodes.length + at, toBytes(node, 16), 32), 16).map(
      toNumber,
    );
  });
  return [0, 1].map((turn) => pairs.map((pair) => pair[turn]));
}

function leavesOf(salt, firstIndex, nodes) {
  const hashes = nodes.map((node, at) =>
    node === undefined ? undefined : indexed('ot leaf ', salt, firstIndex + at, toBytes(node, 16), 48),
  );
  return {
    seeds: hashes.map((hash) => hash?.subarray(0, 16)),
    tags: hashes.map((hash) => hash && toNumber(hash.subarray(16))),
  };
}

function digestOfTags(salt, trees) {
  const fields = trees.map(({ tags }) => ['tags', join(tags.map((tag) => toBytes(tag, 32)))]);
  return transcript('ot/tags', [['salt', salt], ...fields]).digest('digest');
}

/** A tree for each 16 bytes of `roots`: its `seeds`, its `tags`, and the `sums` of each level's two sides. */
export const grow = remembered((salt, depth, roots) =>
  chunks(roots, 16).map((root, tree) => {
    const sums = [];
    let nodes = [toNumber(root)];
    while (sums.length < depth) {
      const sides = children(salt, tree << depth, nodes);
      sums.push(sides.map(xor));
      nodes = sides.flat();
    }
    return { sums, ...leavesOf(salt, tree << depth, nodes) };
  }),
);

/**
 * The owner's message, under a sender's `pads`. A cheater states a wrong tag for the leaf whose number, over all trees,
 * is `falseTag`. Only a holder that lacks this leaf cannot tell.
 */
export function sendTrees(salt, grown, pads, falseTag) {
  const trees = grown.map(({ sums, tags }, tree) => ({
    sums,
    tags: tags.map((tag, leaf) => (tree * tags.length + leaf === falseTag ? tag ^ 1n : tag)),
  }));
  const sent = trees.map(({ sums, tags }, tree) => [
    ...sums.flatMap((pair, l) =>
      pair.map((sum, turn) => toBytes(sum ^ pads[tree * sums.length + l][turn], 16)),
    ),
    toBytes(xor(tags), 32),
  ]);
  return join(sent, digestOfTags(salt, trees));
}

/** The holder's trees, from a receiver's `pads`. The seed at each tree's digit is undefined. */
export const regrow = remembered((salt, depth, digits, pads, message) => {
  const trees = chunks(message.subarray(0, -32), 32 * (depth + 1)).map((sent, tree) => {
    const [digit, blocks] = [digits[tree], chunks(sent, 16).map(toNumber)];
    let nodes = [undefined];
    for (const l of range(depth)) {
      const [sides, away] = [children(salt, tree << depth, nodes), 1 - ((digit >> l) & 1)];
      sides[away][digit % (1 << l)] = blocks[2 * l + away] ^ pads[tree * depth + l] ^ xor(sides[away]);
      nodes = sides.flat();
    }
    const leaves = leavesOf(salt, tree << depth, nodes);
    leaves.tags[digit] = toNumber(sent.subarray(-32)) ^ xor(leaves.tags);
    return leaves;
  });
  return { trees, isConsistent: digestOfTags(salt, trees).equals(message.subarray(-32)) };
});
