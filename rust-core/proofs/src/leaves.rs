//! Expands leaves two at a time. One hash call gives a leaf's 2λ-bit commitment and then its tape.

use pqveil_primitives::codec::bits;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{PairHasher, PairOutput, PairSponge};

use crate::challenge::Opening;
use crate::seed_tree::SeedTree;

/// A leaf that the verifier does not get.
#[derive(Clone, Copy)]
pub(crate) struct HiddenLeaf<'a> {
    pub leaf: usize,
    pub commitment: &'a [u8],
}

/// Walks a tree's leaves, and hashes their commitments as it goes so that none is stored.
pub struct Leaves<'a> {
    tree: &'a SeedTree,
    /// By repetition. Empty for the prover.
    hidden: Vec<Option<HiddenLeaf<'a>>>,
    hasher: PairHasher,
    commitments: PairSponge,
}

impl<'a> Leaves<'a> {
    /// Starts a walk. The verifier passes the `opening` that `tree` was regrown from.
    pub fn new(tree: &'a SeedTree, opening: Option<&'a Opening<'a>>) -> Self {
        Self::hiding(tree, opening.map(Opening::hidden_leaves).unwrap_or_default())
    }

    pub(crate) fn hiding(tree: &'a SeedTree, hidden: Vec<Option<HiddenLeaf<'a>>>) -> Self {
        let commitments = PairSponge::new(tree.shape.level, b"commits ", &tree.salt);
        Self { tree, hidden, hasher: leaf_hasher(tree), commitments }
    }

    /// The tapes of leaves `2 · pair` and `2 · pair + 1`. Callers go through every pair of every repetition in order.
    ///
    /// A hidden leaf's commitment is the opening's, and its tape is meaningless.
    #[inline]
    pub fn expand(&mut self, repetition: usize, pair: usize) -> PairOutput<'_> {
        let shape = &self.tree.shape;
        let words = 2 * shape.level.words();
        let nodes = [0, 1].map(|odd| shape.leaf_node(repetition, 2 * pair + odd));
        let commitments = &self.tree.hash_nodes(&mut self.hasher, nodes)[..words];
        match self.hidden.get(repetition) {
            Some(Some(hidden)) if hidden.leaf / 2 == pair => {
                for (word, both) in commitments.iter().enumerate() {
                    let mut both = both.words();
                    both[hidden.leaf % 2] = bits::word(hidden.commitment, word);
                    self.commitments.absorb(V128::from_words(both[0], both[1]));
                }
            }
            _ => commitments.iter().for_each(|&both| self.commitments.absorb(both)),
        }
        self.hasher.output_from(words)
    }

    /// The commitment to the whole tree: a digest of the even leaves' commitments, and one of the odd ones'.
    pub fn commitment(self) -> Vec<u8> {
        self.commitments.digests()
    }
}

fn leaf_hasher(tree: &SeedTree) -> PairHasher {
    PairHasher::new(tree.shape.level, b"leafhash", &tree.salt, tree.shape.level.words())
}

/// Appends the commitment of one leaf.
pub(crate) fn write_commitment(tree: &SeedTree, repetition: usize, leaf: usize, proof: &mut Vec<u8>) {
    let mut hasher = leaf_hasher(tree);
    let output = tree.hash_nodes(&mut hasher, [tree.shape.leaf_node(repetition, leaf); 2]);
    for word in &output[..2 * tree.shape.level.words()] {
        proof.extend(word.words()[0].to_le_bytes());
    }
}
