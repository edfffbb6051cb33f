//! VOLE-in-the-head with QuickSilver, after FAEST (round 2), for one constraint over GF(2¹²⁸).
//!
//! For each *row* the prover holds a bit u and an element V, and the verifier learns Q = V + u·Δ. The rows are,
//! in order: random ones, the witness, QuickSilver's masks and the consistency mask.
//!
//! Appendix B and Figure 2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO
//! Trapdoor* (*PoMFRIT*) describe the same proof.

mod consistency;
mod proof;
mod prover;
mod small_vole;
mod verifier;
mod whole;

pub use consistency::ConsistencyHash;
pub use proof::Proof;
pub use prover::Prover;
pub use verifier::Verifier;

use crate::seed_tree::Shape;
use crate::{bits, gf128, opening};

/// λ, which is also the number of rows in each of QuickSilver's masks.
pub const LAMBDA: usize = 128;
/// The outputs of the consistency hash, and the rows that mask them.
pub const CHECK_ROWS: usize = LAMBDA + 16;

/// The dimensions of a proof.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The tree and the last challenge.
    pub shape: Shape,
    /// The rows that keep their random values.
    pub random_rows: usize,
    /// The rows that the prover chooses.
    pub witness_rows: usize,
    /// The constraint's degree, which is one more than the number of masks.
    pub degree: usize,
    /// The zero bits that the relation's challenge is ground for.
    pub relation_zero_bits: u32,
}

impl Params {
    /// The rows that the relation speaks of.
    pub fn relation_rows(&self) -> usize {
        self.random_rows + self.witness_rows
    }

    /// All rows.
    pub fn rows(&self) -> usize {
        self.relation_rows() + (self.degree - 1) * LAMBDA + CHECK_ROWS
    }

    /// The Δ of a last challenge: the hidden leaves' numbers, side by side.
    pub fn delta(&self, challenge: &[u8]) -> u128 {
        let hidden = opening::hidden_leaves(&self.shape, challenge);
        (0..self.shape.tau).map(|i| (hidden[i] as u128) << (i * self.shape.depth)).sum()
    }

    /// QuickSilver's masks: each has λ rows, read as one element Σ rowᵢ·xⁱ.
    fn masks(&self, rows: &[u128]) -> Vec<u128> {
        let masks = rows[self.relation_rows()..].chunks(LAMBDA).take(self.degree - 1);
        masks.map(|mask| gf128::evaluate(mask, 0b10)).collect()
    }
}

/// Each bit as the element 0 or 1.
pub fn lift(bytes: &[u8]) -> Vec<u128> {
    bits::unpack(bytes).into_iter().map(u128::from).collect()
}

/// The inverse of [`lift`], padded with zeros to whole bytes.
pub fn lower(elements: &[u128]) -> Vec<u8> {
    bits::pack(&elements.iter().map(|&element| element == 1).collect::<Vec<_>>())
}

fn encode(elements: &[u128]) -> Vec<u8> {
    elements.iter().flat_map(|element| element.to_le_bytes()).collect()
}
