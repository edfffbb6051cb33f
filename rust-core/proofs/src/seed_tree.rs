//! One binary tree of seeds for all repetitions, after *One Tree to Rule Them All* (Baum and others) and round 2 of
//! FAEST. It hashes with TurboSHAKE, since WebAssembly has no AES instructions.
//!
//! The root is node 1, and the children of node i are 2i and 2i + 1. They are the first 2λ bits of the indexed
//! hash of their parent.

use pqveil_primitives::codec::bits;
use pqveil_primitives::secret::{Secret, wipe};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::{BATCH, PairHasher};
use pqveil_primitives::transcript::Transcript;
use pqveil_primitives::{Level, unrolled};

use crate::{ROOT_BYTES, SALT_BYTES, Shape};

/// Every node's seed.
pub struct SeedTree {
    pub(crate) shape: Shape,
    pub(crate) salt: [u8; SALT_BYTES],
    /// λ/64 words for each node.
    words: Secret<u64>,
}

impl SeedTree {
    /// The prover's tree.
    pub fn grow(shape: &Shape, salt: &[u8; SALT_BYTES], root: &[u8; ROOT_BYTES]) -> Self {
        let mut tree = Self::sprout(shape, salt, root);
        tree.expand(&[], &[]);
        tree
    }

    /// Only the root's children.
    pub(crate) fn sprout(shape: &Shape, salt: &[u8; SALT_BYTES], root: &[u8; ROOT_BYTES]) -> Self {
        let mut tree = Self::empty(shape, salt);
        let width = shape.level.words();
        let mut hasher = PairHasher::new(shape.level, b"treeroot", salt, ROOT_BYTES / 8);
        let children = hasher.hash([1, 1], |word| V128::splat64(bits::word(root, word)));
        for (word, child) in tree.words[2 * width..4 * width].iter_mut().zip(children) {
            *word = child.words()[0];
        }
        tree
    }

    /// Derives the paths to each repetition's `hidden` leaf, and their siblings: all that an opening reads.
    pub(crate) fn grow_towards(&mut self, hidden: &[usize]) {
        let mut hasher = self.node_hasher();
        let mut room = hasher.room(2 * self.shape.level.words());
        for (repetition, &leaf) in hidden.iter().enumerate() {
            let node = self.shape.leaf_node(repetition, leaf);
            for height in (1..node.ilog2()).rev() {
                let left = node >> height & !1;
                self.hash_nodes(&mut hasher, [left, left + 1], &mut room);
                self.set_children(left, &room);
            }
        }
    }

    fn node_hasher(&self) -> PairHasher {
        PairHasher::new(self.shape.level, b"treenode", &self.salt, self.shape.level.words())
    }

    /// The verifier's tree, from the `seeds` of the `nodes` that [`covering_nodes`] gave.
    ///
    /// The hidden leaves and their ancestors get meaningless seeds, which callers must not depend on.
    pub(crate) fn regrow(shape: &Shape, salt: &[u8; SALT_BYTES], nodes: &[usize], seeds: &[u8]) -> Self {
        let mut tree = Self::empty(shape, salt);
        tree.expand(nodes, seeds);
        tree
    }

    fn empty(shape: &Shape, salt: &[u8; SALT_BYTES]) -> Self {
        Self { shape: *shape, salt: *salt, words: Secret::zeroed(2 * shape.leaves() * shape.level.words()) }
    }

    /// Derives every node from 4 on, except that `nodes`, in rising order, take the given `seeds`.
    fn expand(&mut self, nodes: &[usize], seeds: &[u8]) {
        let level = self.shape.level;
        let width = level.words();
        let mut given = nodes.iter().zip(seeds.chunks_exact(level.bytes())).peekable();
        let mut place_given_below = |words: &mut [u64], end: usize| {
            while let Some((node, seed)) = given.next_if(|&(&node, _)| node < end) {
                for word in 0..width {
                    words[node * width + word] = bits::word(seed, word);
                }
            }
        };

        let mut hasher = self.node_hasher();
        let mut room = hasher.room(2 * width);
        // A batch cannot hold a node and its child, so the first few go singly, as do those that fill no batch.
        let batches =
            if BATCH > 1 { 2 * BATCH..self.shape.leaves() / (2 * BATCH) * (2 * BATCH) } else { 0..0 };
        for left in (2..self.shape.leaves()).step_by(2) {
            if BATCH > 1 && batches.contains(&left) {
                if left.is_multiple_of(2 * BATCH) {
                    place_given_below(&mut self.words, left + 2 * BATCH);
                    self.expand_batch(&hasher, left);
                }
                continue;
            }
            place_given_below(&mut self.words, left + 2);
            if level == Level::One {
                let seeds = self.words[2 * left..].first_chunk::<4>().expect("two nodes");
                let indices = [left as u64, left as u64 + 1];
                let both = hasher.hash_short(indices, |word| V128::from_words(seeds[word], seeds[2 + word]));
                let children = self.words[4 * left..].first_chunk_mut::<8>().expect("four nodes");
                unrolled!(WORD in [0 1 2 3] => [children[WORD], children[4 + WORD]] = both[WORD].words());
                continue;
            }
            self.hash_nodes(&mut hasher, [left, left + 1], &mut room);
            self.set_children(left, &room);
        }
        place_given_below(&mut self.words, usize::MAX);
    }

    /// Derives the children of a batch of pairs of nodes, from `first` on.
    fn expand_batch(&mut self, hasher: &PairHasher, first: usize) {
        let (mut storage, words) = ([V128::ZERO; BATCH * 8], 2 * self.shape.level.words());
        let children = &mut storage[..BATCH * words];
        self.hash_batch(hasher, |pair| [first + 2 * pair, first + 2 * pair + 1], children);
        children.chunks(words).enumerate().for_each(|(pair, both)| self.set_children(first + 2 * pair, both));
        wipe(children);
    }

    /// Stores the hashes of the node `left` and the next as their children.
    #[inline(always)]
    fn set_children(&mut self, left: usize, hashes: &[V128]) {
        let width = self.shape.level.words();
        let (first, second) = self.words[2 * left * width..][..4 * width].split_at_mut(2 * width);
        for ((first, second), both) in first.iter_mut().zip(second).zip(hashes) {
            [*first, *second] = both.words();
        }
    }

    /// As [`Self::hash_nodes`], for a batch of pairs of `nodes`.
    #[inline(always)]
    pub(crate) fn hash_batch(
        &self,
        hasher: &PairHasher,
        nodes: impl Fn(usize) -> [usize; 2],
        output: &mut [V128],
    ) {
        let input = |pair: usize, word: usize| {
            let [low, high] =
                nodes(pair).map(|node| if word == 0 { node as u64 } else { self.seed(node)[word - 1] });
            V128::from_words(low, high)
        };
        hasher.hash_batch(input, output);
    }

    /// Appends the seeds of some nodes.
    pub(crate) fn write_seeds(&self, nodes: &[usize], proof: &mut Vec<u8>) {
        for &node in nodes {
            proof.extend(self.seed(node).iter().flat_map(|word| word.to_le_bytes()));
        }
    }

    /// Hashes the seeds of two nodes, each under its own number, into the hasher's `room`.
    #[inline(always)]
    pub(crate) fn hash_nodes(&self, hasher: &mut PairHasher, [first, second]: [usize; 2], room: &mut [V128]) {
        let (low, high) = (self.seed(first), self.seed(second));
        hasher.hash_into([first as u64, second as u64], |word| V128::from_words(low[word], high[word]), room);
    }

    #[inline(always)]
    pub(crate) fn seed(&self, node: usize) -> &[u64] {
        let width = self.shape.level.words();
        &self.words[node * width..][..width]
    }
}

/// A root and a salt. Two proofs on one tree would reveal the witness, so they depend on everything, not on luck alone.
pub(crate) fn hedged_seeds(
    statement: &Transcript,
    witness: &[u8],
    randomness: &[u8],
) -> (Secret<[u8; ROOT_BYTES]>, [u8; SALT_BYTES]) {
    let mut hedge = statement.fork();
    hedge.append("secret", witness).append("randomness", randomness);
    let (mut root, mut salt) = (Secret::<[u8; ROOT_BYTES]>::zeroed(1), [0; SALT_BYTES]);
    hedge.output("root").squeeze(&mut root[0]);
    hedge.output("salt").squeeze(&mut salt);
    (root, salt)
}

/// The fewest nodes, in rising order, whose subtrees hold every leaf but each repetition's `hidden` one.
pub fn covering_nodes(shape: &Shape, hidden: &[usize]) -> Vec<usize> {
    cover(&mut hidden.iter().enumerate().map(|(repetition, &leaf)| shape.leaf_node(repetition, leaf)))
}

/// The fewest nodes, in rising order, whose subtrees hold every leaf but these, in any tree that is numbered so.
pub(crate) fn cover(hidden: &mut dyn Iterator<Item = usize>) -> Vec<usize> {
    // Paths are merged from the deepest node up: `pending` stays sorted, and the largest is last.
    let mut pending: Vec<usize> = Vec::new();
    let insert =
        |pending: &mut Vec<usize>, node| pending.insert(pending.partition_point(|&n| n < node), node);
    hidden.for_each(|node| insert(&mut pending, node));
    let mut cover = Vec::new();
    while let Some(node @ 2..) = pending.pop() {
        if pending.pop_if(|other| *other == node ^ 1).is_none() {
            cover.push(node ^ 1);
        }
        insert(&mut pending, node / 2);
    }
    cover.reverse();
    cover
}
