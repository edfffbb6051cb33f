//! A proof's dimensions. A scheme chooses only the tree: the rest follows from its statement.

use pqveil_primitives::Level;
use pqveil_primitives::fields::BinaryField;

use super::ConsistencyHash;
use crate::constraints::{Layout, Statement};
use crate::{SALT_BYTES, Shape};

/// A trade of a proof's size against its time.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    /// Repetitions, τ in FAEST: more make a longer, faster proof.
    pub repetitions: usize,
    /// A repetition has 2^`depth` leaves, and gives that many bits of Δ.
    pub depth: usize,
    /// The tree nodes that an opening has room for, T_open in FAEST: fewer make a shorter proof and more grinding.
    pub opened_nodes: usize,
}

/// What is proved, and with which tree.
///
/// Rows come in this order: the random ones, the witness, QuickSilver's masks, the consistency mask.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    pub(super) shape: Shape,
    pub(super) layout: Layout,
}

impl Params {
    /// The parameters that leave a forger of this statement 2^λ work.
    pub fn new<F: BinaryField>(tree: Tree, statement: &dyn Statement<F>) -> Self {
        let (Tree { repetitions, depth, opened_nodes }, layout) = (tree, Layout::of(statement));
        let missing_bits = F::LEVEL.bits().checked_sub(repetitions * depth).expect("a Δ that fits the field");
        // A false statement of degree d still passes at d values of Δ.
        let zero_bits = missing_bits as u32 + layout.degree().next_power_of_two().ilog2();
        Self { shape: Shape { level: F::LEVEL, repetitions, depth, zero_bits, opened_nodes }, layout }
    }

    /// The tree, with the grinding of the last challenge.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The statement's rows and degree.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The length of every proof.
    pub fn proof_bytes(&self) -> usize {
        SALT_BYTES
            + self.correction_bytes()
            + self.check_bytes()
            + self.layout.witness_bytes()
            + size_of::<u32>()
            + self.mask_bytes()
            + self.shape.opening_bytes()
    }

    pub(super) fn level(&self) -> Level {
        self.shape.level
    }

    /// The rows that the statement reads.
    pub(super) fn statement_bytes(&self) -> usize {
        self.layout.random_bytes() + self.layout.witness_bytes()
    }

    /// The rows that mask QuickSilver's coefficients, and equally the coefficients that are sent.
    pub(super) fn mask_bytes(&self) -> usize {
        (self.layout.degree() - 1) * self.level().bytes()
    }

    pub(super) fn check_bytes(&self) -> usize {
        ConsistencyHash::output_bytes(self.level())
    }

    pub(super) fn row_bytes(&self) -> usize {
        self.statement_bytes() + self.mask_bytes() + self.check_bytes()
    }

    pub(super) fn correction_bytes(&self) -> usize {
        (self.shape.repetitions - 1) * self.row_bytes()
    }
}
