//! Expands leaves two at a time. One hash call gives a leaf's 2λ-bit commitment and then its tape.

use pqveil_primitives::codec::bits;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{BATCH, PairHasher, PairSponge};

use crate::challenge::Opening;
use crate::seed_tree::SeedTree;

/// A leaf that the verifier does not get.
#[derive(Clone, Copy)]
pub(crate) struct HiddenLeaf<'a> {
    pub leaf: usize,
    pub commitment: &'a [u8],
}

impl HiddenLeaf<'_> {
    #[cold]
    fn replace_commitment(&self, pair: &mut [V128]) {
        for (index, word) in pair.iter_mut().enumerate() {
            let mut both = word.words();
            both[self.leaf % 2] = bits::word(self.commitment, index);
            *word = V128::from_words(both[0], both[1]);
        }
    }
}

/// Walks a tree's leaves, and hashes their commitments as it goes so that none is stored.
pub struct Leaves<'a> {
    tree: &'a SeedTree,
    /// By repetition. Empty for the prover.
    hidden: Vec<Option<HiddenLeaf<'a>>>,
    hasher: PairHasher,
    /// The output of the last pair, or of the last batch.
    room: Secret<V128>,
    tape_words: usize,
    commitments: PairSponge,
}

impl<'a> Leaves<'a> {
    /// Starts a walk that gives tapes of `tape_words` words. The verifier passes the `opening` that `tree` was regrown from.
    pub fn new(tree: &'a SeedTree, tape_words: usize, opening: Option<&'a Opening<'a>>) -> Self {
        Self::hiding(tree, tape_words, opening.map(Opening::hidden_leaves).unwrap_or_default())
    }

    pub(crate) fn hiding(tree: &'a SeedTree, tape_words: usize, hidden: Vec<Option<HiddenLeaf<'a>>>) -> Self {
        let commitments = PairSponge::new(tree.shape.level, b"commits ", &tree.salt);
        let hasher = leaf_hasher(tree);
        let words = 2 * tree.shape.level.words() + tape_words;
        let room = if is_batched(tree) { Secret::zeroed(BATCH * words) } else { hasher.room(words) };
        Self { tree, hidden, hasher, room, tape_words, commitments }
    }

    /// The tapes of leaves `2 · pair` and `2 · pair + 1`. Callers go through every pair of every repetition in order.
    ///
    /// A hidden leaf's commitment is the opening's, and its tape is meaningless.
    #[inline]
    pub fn expand(&mut self, repetition: usize, pair: usize) -> &mut [V128] {
        let shape = &self.tree.shape;
        let nodes =
            |pair: usize| [shape.leaf_node(repetition, 2 * pair), shape.leaf_node(repetition, 2 * pair + 1)];
        let output = if is_batched(self.tree) {
            let place = pair & (BATCH - 1);
            if place == 0 {
                self.tree.hash_batch(&self.hasher, |offset| nodes(pair + offset), &mut self.room);
            }
            let words = self.room.len() / BATCH;
            &mut self.room[place * words..]
        } else {
            self.tree.hash_nodes(&mut self.hasher, nodes(pair), &mut self.room);
            &mut self.room[..]
        };
        let (commitments, tapes) = output.split_at_mut(2 * shape.level.words());
        if let Some(Some(hidden)) = self.hidden.get(repetition)
            && hidden.leaf / 2 == pair
        {
            hidden.replace_commitment(commitments);
        }
        self.commitments.absorb(commitments);
        &mut tapes[..self.tape_words]
    }

    /// The commitment to the whole tree: a digest of the even leaves' commitments, and one of the odd ones'.
    pub fn commitment(self) -> Vec<u8> {
        self.commitments.digests()
    }
}

/// Whether a repetition has whole batches of pairs.
#[inline(always)]
fn is_batched(tree: &SeedTree) -> bool {
    BATCH > 1 && 1 << tree.shape.depth >= 2 * BATCH
}

fn leaf_hasher(tree: &SeedTree) -> PairHasher {
    PairHasher::new(tree.shape.level, b"leafhash", &tree.salt, tree.shape.level.words())
}

/// Appends the commitment of one leaf.
pub(crate) fn write_commitment(tree: &SeedTree, repetition: usize, leaf: usize, proof: &mut Vec<u8>) {
    let (mut hasher, words) = (leaf_hasher(tree), 2 * tree.shape.level.words());
    let mut room = hasher.room(words);
    tree.hash_nodes(&mut hasher, [tree.shape.leaf_node(repetition, leaf); 2], &mut room);
    for word in &room[..words] {
        proof.extend(word.words()[0].to_le_bytes());
    }
}
