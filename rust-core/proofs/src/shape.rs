use pqveil_primitives::Level;

/// The dimensions of a proof's seed tree and of its last challenge.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Fixes λ.
    pub level: Level,
    /// τ. Each repetition hides one of its leaves.
    pub repetitions: usize,
    /// A repetition has 2^`depth` leaves.
    pub depth: usize,
    /// w: the zero bits that the last challenge is ground for.
    pub zero_bits: u32,
    /// T_open: the tree nodes that an opening has room for.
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
