//! The numbers that VOLE-in-the-head and the hypercube share, with the names that FAEST's specification gives them.

use pqveil_primitives::Level;

/// The dimensions of a proof's seed tree and of its last challenge.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The security level, which fixes the lengths of seeds and digests.
    pub level: Level,
    /// Repetitions, τ in FAEST: more make a longer, faster proof. Each hides one of its leaves.
    pub repetitions: usize,
    /// A repetition has 2^`depth` leaves.
    pub depth: usize,
    /// The zero bits that the last challenge is ground for, w in FAEST: each doubles a forger's work, and the grinding.
    pub zero_bits: u32,
    /// The tree nodes that an opening has room for, T_open in FAEST: fewer make a shorter proof and more grinding.
    pub opened_nodes: usize,
}

impl Shape {
    /// The leaves of all repetitions.
    pub const fn leaves(&self) -> usize {
        self.repetitions << self.depth
    }

    /// The bits that name the hidden leaves.
    pub const fn challenge_bits(&self) -> usize {
        self.repetitions * self.depth
    }

    /// The bytes of a last challenge and its opening.
    pub const fn opening_bytes(&self) -> usize {
        self.challenge_bits().div_ceil(8)
            + size_of::<u32>()
            + self.repetitions * self.level.digest_bytes()
            + self.opened_nodes * self.level.bytes()
    }

    /// The tree node of a leaf. Repetitions are interleaved, so that their paths share more nodes.
    pub(crate) const fn leaf_node(&self, repetition: usize, leaf: usize) -> usize {
        self.leaves() + leaf * self.repetitions + repetition
    }
}
