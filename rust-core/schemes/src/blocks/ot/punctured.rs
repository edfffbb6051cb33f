//! The set-up of *SoftSpokenOT*: transfers become trees of seeds, of which one party lacks one in each.
//!
//! Bit l of a leaf's number is its turn at level l. For each level the trees' owner sends the sum of the left nodes
//! and of the right ones, each under one pad. The other party chose one of them, and so learns every leaf but the one
//! that turns the other way each time. That leaf's number is the tree's digit of its secret Δ.

use pqveil_primitives::Level;
use pqveil_primitives::secret::{Secret, bit_mask, equal};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, Sponge};
use pqveil_primitives::transcript::Transcript;

/// Some trees of one size. Each takes a transfer for each level.
#[derive(Clone, Copy)]
pub struct Forest {
    /// The levels of a tree, k in *SoftSpokenOT*: more make shorter messages, for more hashing.
    pub depth: usize,
    pub trees: usize,
}

/// A leaf's 256-bit tag. Their sum and their hash hold the owner to one tree, whichever leaf is missing.
type Tag = [V128; 2];

/// The two hashes of a forest's trees. Each takes two nodes at a time.
struct Hashers {
    nodes: PairHasher,
    leaves: PairHasher,
}

/// The vector that words `at` and `at` + 1 make up, in each of two outputs.
#[inline(always)]
fn vectors(words: &[V128], at: usize) -> [V128; 2] {
    [words[at].zip_low64(words[at + 1]), words[at].zip_high64(words[at + 1])]
}

impl Hashers {
    fn new(salt: &[u8]) -> Self {
        let hasher = |label| PairHasher::new(Level::One, label, salt, 2);
        Self { nodes: hasher(b"ot node "), leaves: hasher(b"ot leaf ") }
    }

    /// Replaces the nodes of a level by their children, and returns the sums of the left and the right ones.
    fn descend(&mut self, tree: usize, level: usize, nodes: &mut [V128]) -> [V128; 2] {
        let (width, mut sums) = (1 << level, [V128::ZERO; 2]);
        for even in (0..width).step_by(2) {
            let (index, data) = ((tree * nodes.len() + width + even) as u64, vectors(nodes, even));
            let words = self.nodes.hash_short([index, index + 1], |word| data[word % 2]);
            let (left, right) = (vectors(&words, 0), vectors(&words, 2));
            // The root has no sibling.
            for side in 0..width.min(2) {
                (nodes[even + side], nodes[width + even + side]) = (left[side], right[side]);
                sums = [sums[0] ^ left[side], sums[1] ^ right[side]];
            }
        }
        sums
    }

    /// Replaces each leaf by its seed, and returns the tags and their sum.
    fn tag_leaves(&mut self, tree: usize, leaves: &mut [V128]) -> (Secret<Tag>, Tag) {
        let (mut tags, mut sum) = (Secret::zeroed(leaves.len()), Tag::default());
        for even in (0..leaves.len()).step_by(2) {
            let (index, data) = ((tree * leaves.len() + even) as u64, vectors(leaves, even));
            let words = self.leaves.hash([index, index + 1], |word| data[word % 2]);
            let (seeds, low, high) = (vectors(words, 0), vectors(words, 2), vectors(words, 4));
            for side in 0..2 {
                (leaves[even + side], tags[even + side]) = (seeds[side], [low[side], high[side]]);
                sum = [sum[0] ^ low[side], sum[1] ^ high[side]];
            }
        }
        (tags, sum)
    }
}

fn tag_transcript(salt: &[u8]) -> Transcript {
    let mut transcript = Transcript::new(Level::One, "pqveil/1/ot/tags");
    transcript.append("salt", salt);
    transcript
}

impl Forest {
    pub const fn leaves(self) -> usize {
        1 << self.depth
    }

    /// For each tree: two sums for each level, and the sum of its tags.
    const fn tree_vectors(self) -> usize {
        2 * self.depth + 2
    }

    /// The length of the owner's message.
    pub const fn setup_bytes(self) -> usize {
        16 * self.trees * self.tree_vectors() + Level::One.digest_bytes()
    }

    /// Appends the owner's message, and returns all seeds. `pads` are a base sender's.
    pub fn grow(self, salt: &[u8], pads: &[V128], coins: &mut Sponge, message: &mut Vec<u8>) -> Secret<V128> {
        let mut seeds = Secret::zeroed(self.trees * self.leaves());
        let (mut hashers, mut all_tags) = (Hashers::new(salt), tag_transcript(salt));
        for (tree, nodes) in seeds.chunks_exact_mut(self.leaves()).enumerate() {
            nodes[0] = V128::load(&coins.secret(16));
            for level in 0..self.depth {
                let sums = hashers.descend(tree, level, nodes);
                message.extend(V128::as_bytes(
                    &[0, 1].map(|turn| sums[turn] ^ pads[2 * (tree * self.depth + level) + turn]),
                ));
            }
            let (tags, sum) = hashers.tag_leaves(tree, nodes);
            message.extend(V128::as_bytes(&sum));
            all_tags.append("tags", V128::as_bytes(tags.as_flattened()));
        }
        message.extend(all_tags.digest("digest"));
        seeds
    }

    /// All seeds but those that `delta` names, which are meaningless; or `None` if the owner cheated.
    ///
    /// `pads` are a base receiver's, whose choices were the complement of `delta`.
    pub fn regrow(self, salt: &[u8], delta: &[u8], pads: &[V128], message: &[u8]) -> Option<Secret<V128>> {
        let (trees, stated_digest) = message.split_at(16 * self.trees * self.tree_vectors());
        let mut seeds = Secret::zeroed(self.trees * self.leaves());
        let (mut hashers, mut all_tags) = (Hashers::new(salt), tag_transcript(salt));
        for (tree, nodes) in seeds.chunks_exact_mut(self.leaves()).enumerate() {
            let sent = |index: usize| V128::load(&trees[16 * (tree * self.tree_vectors() + index)..]);
            // A mask for each node of the level: all ones at the unknown one.
            let mut unknown = Secret::zeroed(self.leaves());
            unknown[0] = V128::splat64(u64::MAX);
            for level in 0..self.depth {
                let (width, transfer) = (1 << level, tree * self.depth + level);
                let turns_right = bit_mask(delta, transfer);
                let [left, right] = hashers.descend(tree, level, nodes);
                // Our sum differs from the true one by exactly the error in the unknown node's child.
                let error =
                    turns_right.select(left ^ sent(2 * level), right ^ sent(2 * level + 1)) ^ pads[transfer];
                for parent in 0..width {
                    nodes[parent] ^= error & unknown[parent];
                    nodes[width + parent] ^= error & unknown[parent];
                    unknown[width + parent] = unknown[parent] & turns_right;
                    unknown[parent] = unknown[parent].and_not(turns_right);
                }
            }
            let (mut tags, sum) = hashers.tag_leaves(tree, nodes);
            for (tag, &unknown) in tags.iter_mut().zip(unknown.iter()) {
                *tag = [0, 1].map(|half| tag[half] ^ ((sum[half] ^ sent(2 * self.depth + half)) & unknown));
            }
            all_tags.append("tags", V128::as_bytes(tags.as_flattened()));
        }
        equal(&all_tags.digest("digest"), stated_digest).then_some(seeds)
    }
}
