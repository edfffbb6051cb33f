//! The receiver's trees. Bit l of a leaf's number is its turn at level l.

use super::{DEPTH, LEAVES, encode, hash_block};
use crate::gf128::sum;
use crate::transcript::Transcript;

/// One tree. Its parts are public, so that a cheat can change them before they are sent.
#[derive(Clone)]
pub struct Tree {
    /// Each leaf's seed.
    pub seeds: Vec<u128>,
    /// For each level, the sums of its left and of its right nodes.
    pub level_sums: Vec<[u128; 2]>,
    /// Each leaf's tag.
    pub tags: Vec<[u128; 2]>,
    /// The sum of the tags.
    pub tag_sum: [u128; 2],
}

/// One tree for each root.
pub fn grow(salt: &[u8], roots: &[u128]) -> Vec<Tree> {
    roots.iter().enumerate().map(|(tree, &root)| grow_one(salt, tree * LEAVES, root)).collect()
}

fn grow_one(salt: &[u8], first_index: usize, root: u128) -> Tree {
    let (mut nodes, mut level_sums) = (vec![root], Vec::new());
    for _ in 0..DEPTH {
        let children =
            |at: usize| hash_block::<2>(b"ot node ", salt, first_index + nodes.len() + at, nodes[at]);
        let sides = [0, 1].map(|turn| (0..nodes.len()).map(|at| children(at)[turn]).collect::<Vec<_>>());
        level_sums.push(sides.clone().map(sum));
        nodes = sides.concat();
    }
    let leaves = (0..LEAVES).map(|leaf| hash_block(b"ot leaf ", salt, first_index + leaf, nodes[leaf]));
    let (seeds, tags): (Vec<_>, Vec<_>) = leaves.map(|[seed, low, high]| (seed, [low, high])).unzip();
    let tag_sum = [0, 1].map(|half| sum(tags.iter().map(|tag| tag[half])));
    Tree { seeds, level_sums, tags, tag_sum }
}

/// The set-up message, under a base sender's `pads`.
pub fn message(salt: &[u8], trees: &[Tree], pads: &[u128]) -> Vec<u8> {
    let mut all_tags = Transcript::new(128, "pqveil/1/ot/tags");
    all_tags.append("salt", salt);
    let mut blocks = Vec::new();
    for (tree, pads) in trees.iter().zip(pads.chunks(2 * DEPTH)) {
        blocks.extend(tree.level_sums.as_flattened().iter().zip(pads).map(|(sum, pad)| sum ^ pad));
        blocks.extend(tree.tag_sum);
        all_tags.append("tags", &encode(tree.tags.as_flattened()));
    }
    [encode(&blocks), all_tags.digest("digest")].concat()
}
