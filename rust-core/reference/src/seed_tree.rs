//! One binary tree of seeds for all repetitions. The root is node 1, and node i has the children 2i and 2i + 1.
//!
//! It follows *One Tree to Rule Them All* (Baum and others), and [`Shape`] has the names of FAEST's specification.

use std::collections::BTreeSet;

use crate::hash;

/// The length of a salt, and of the root's seed.
pub const SALT_BYTES: usize = 32;

/// The dimensions of a tree and of the challenge that opens it.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The security level in bits.
    pub lambda: usize,
    /// The number of repetitions. Each hides one leaf.
    pub tau: usize,
    /// A repetition has 2^`depth` leaves.
    pub depth: usize,
    /// The zero bits that the last challenge is ground for.
    pub w: u32,
    /// The nodes that an opening has room for.
    pub t_open: usize,
}

impl Shape {
    /// The length of the seed of any node but the root.
    pub fn seed_bytes(&self) -> usize {
        self.lambda / 8
    }

    /// The length of a commitment.
    pub fn digest_bytes(&self) -> usize {
        self.lambda / 4
    }

    /// The fewest nodes, in rising order, above every leaf but each repetition's `hidden` one: the siblings of the
    /// hidden leaves' paths that are on no such path.
    pub fn cover(&self, hidden: &[usize]) -> Vec<usize> {
        let mut paths = BTreeSet::new();
        for (repetition, &leaf) in hidden.iter().enumerate() {
            let node = self.leaf_node(repetition, leaf);
            paths.extend((0..node.ilog2()).map(|height| node >> height));
        }
        paths.iter().map(|node| node ^ 1).filter(|sibling| !paths.contains(sibling)).collect()
    }

    fn leaves(&self) -> usize {
        self.tau << self.depth
    }

    /// Repetitions are interleaved.
    fn leaf_node(&self, repetition: usize, leaf: usize) -> usize {
        self.leaves() + leaf * self.tau + repetition
    }
}

/// The seeds that one party knows.
#[derive(Clone)]
pub struct SeedTree {
    /// Its dimensions.
    pub shape: Shape,
    salt: Vec<u8>,
    seeds: Vec<Option<Vec<u8>>>,
}

impl SeedTree {
    /// Everything below the `known` nodes. The prover knows node 1, and the verifier a [`Shape::cover`].
    pub fn grow<'a>(shape: &Shape, salt: &[u8], known: impl IntoIterator<Item = (usize, &'a [u8])>) -> Self {
        let mut seeds = vec![None; 2 * shape.leaves()];
        for (node, seed) in known {
            seeds[node] = Some(seed.to_vec());
        }
        for node in 1..shape.leaves() {
            let Some(seed) = &seeds[node] else { continue };
            let label = if node == 1 { b"treeroot" } else { b"treenode" };
            let children =
                hash::indexed(shape.lambda, label, salt, node as u64, seed, 2 * shape.seed_bytes());
            let (left, right) = children.split_at(shape.seed_bytes());
            seeds[2 * node] = Some(left.to_vec());
            seeds[2 * node + 1] = Some(right.to_vec());
        }
        Self { shape: *shape, salt: salt.to_vec(), seeds }
    }

    /// The seed of a known node.
    pub fn seed(&self, node: usize) -> &[u8] {
        self.seeds[node].as_ref().expect("a hidden node")
    }

    /// The commitment to a known leaf.
    pub fn leaf_commitment(&self, repetition: usize, leaf: usize) -> Vec<u8> {
        self.leaf_hash(repetition, leaf, self.shape.digest_bytes())
    }

    /// The first `length` bytes of a known leaf's tape, which follows its commitment in one output.
    pub fn tape(&self, repetition: usize, leaf: usize, length: usize) -> Vec<u8> {
        let start = self.shape.digest_bytes();
        self.leaf_hash(repetition, leaf, start + length).split_off(start)
    }

    /// The hash of the even leaves' commitments, then that of the odd ones'. `hidden` holds, for each repetition,
    /// the commitment of the leaf that is not known.
    pub fn commitment(&self, hidden: &[u8]) -> Vec<u8> {
        let (shape, length) = (&self.shape, self.shape.digest_bytes());
        let mut lists = [Vec::new(), Vec::new()];
        for repetition in 0..shape.tau {
            for leaf in 0..1 << shape.depth {
                lists[leaf % 2].extend(match self.seeds[shape.leaf_node(repetition, leaf)] {
                    Some(_) => self.leaf_commitment(repetition, leaf),
                    None => hidden[repetition * length..][..length].to_vec(),
                });
            }
        }
        let digest =
            |(index, list)| hash::indexed(shape.lambda, b"commits ", &self.salt, index, list, length);
        (0..).zip(lists.iter().map(Vec::as_slice)).flat_map(digest).collect()
    }

    fn leaf_hash(&self, repetition: usize, leaf: usize, length: usize) -> Vec<u8> {
        let node = self.shape.leaf_node(repetition, leaf);
        hash::indexed(self.shape.lambda, b"leafhash", &self.salt, node as u64, self.seed(node), length)
    }
}
