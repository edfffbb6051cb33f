//! The trees of *Half-Tree*: a left child is its parent's hash, and a right child the sum of the two. The root is Δ, so
//! every level adds up to Δ, and one sum for each level is enough. Bit l of a leaf's number is its turn at level l.
//!
//! The receiver's copy of each level differs by Δ at one node, which turns right wherever its choice is 0. The paper
//! draws the root's left child at random. Here it is a hash, like the others.

use pqveil_primitives::secret::bit_mask;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

use super::{Correlated, DEPTH};

/// Replaces the `width` nodes of a level by their children, and returns the sum of the left ones.
fn descend(hasher: &mut PairHasher, tree: u64, width: usize, nodes: &mut [V128]) -> V128 {
    let (lefts, rights) = nodes.split_at_mut(width);
    for even in (0..width).step_by(2) {
        // The root has no sibling, and stands in for one.
        let pair = [even, (even + 1).min(width - 1)];
        let parents = pair.map(|parent| lefts[parent]);
        let children =
            hasher.hash_blocks(pair.map(|parent| tree << DEPTH | (width + parent) as u64), parents);
        for side in 0..2 {
            (lefts[pair[side]], rights[pair[side]]) = (children[side], children[side] ^ parents[side]);
        }
    }
    lefts.iter().fold(V128::ZERO, |sum, &left| sum ^ left)
}

/// The sender's tree. It appends each level's left sum, under that level's key.
pub fn grow(
    hasher: &mut PairHasher,
    tree: u64,
    delta: V128,
    keys: &[V128],
    leaves: &mut Correlated,
    message: &mut Vec<u8>,
) {
    leaves.keys[0] = delta;
    for (level, &key) in keys.iter().enumerate() {
        message.extend(V128::as_bytes(&[descend(hasher, tree, 1 << level, &mut leaves.keys) ^ key]));
    }
}

/// The receiver's tree. Every node gets the same work, so nothing shows which one differs.
pub fn regrow(
    hasher: &mut PairHasher,
    tree: u64,
    keys: &[V128],
    choices: &[u8],
    sums: &[u8],
    Correlated { keys: nodes, choices: differs }: &mut Correlated,
) {
    // Until the end, `differs` holds masks: all ones at the node that differs.
    (nodes[0], differs[0]) = (V128::ZERO, u8::MAX);
    for (level, &key) in keys.iter().enumerate() {
        let (width, turns_left) = (1 << level, bit_mask(choices, 8 * level).words()[0] as u8);
        // This makes the left sum the true one, plus Δ if the choice is 1.
        let error = descend(hasher, tree, width, nodes) ^ V128::load(&sums[16 * level..]) ^ key;
        for parent in 0..width {
            let mask = differs[parent];
            let error = error & V128::splat8(mask);
            nodes[parent] ^= error;
            nodes[width + parent] ^= error;
            (differs[parent], differs[width + parent]) = (mask & turns_left, mask & !turns_left);
        }
    }
    differs.iter_mut().for_each(|mask| *mask &= 1);
}
