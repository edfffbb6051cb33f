//! VOLE-in-the-head with QuickSilver, after FAEST (round 2).
//!
//! The prover holds, for each *row*, a bit u and a field element V. The verifier learns Δ and the row's *key*
//! `V + u·Δ`. A proof has two halves. The first commits to random rows, and can be made before the witness
//! exists. The second turns some of them into the witness and proves a [`Relation`] on it. Between the halves
//! a scheme may use the transcript as it likes.

mod columns;
mod consistency;
mod prover;
mod quicksilver;
mod verifier;
mod whole;

pub use columns::Columns;
pub use consistency::{ConsistencyHash, append_response};
pub use prover::Prover;
pub use quicksilver::Relation;
pub use verifier::Verifier;
pub use whole::{prove, verify};

use pqveil_primitives::transcript::Transcript;

use crate::challenge::Opening;
use crate::leaves::Leaves;
use crate::seed_tree::SeedTree;
use crate::{SALT_BYTES, Shape};

/// What is proved, and with which tree.
///
/// Rows come in this order: the random ones, the witness, QuickSilver's masks, the consistency mask.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The tree and the last challenge.
    pub shape: Shape,
    /// Committed bytes that keep their random values: no field of a proof can correct them.
    pub random_bytes: usize,
    /// Committed bytes that the prover chooses.
    pub witness_bytes: usize,
    /// The relation's degree, from 2 to 16.
    pub degree: usize,
    /// The zero bits that the relation's challenge is ground for.
    pub relation_zero_bits: u32,
}

impl Params {
    /// Whether Δ fits the field and, with grinding, leaves a forger 2^λ work at this degree.
    pub const fn is_sound(&self) -> bool {
        let (bits, lambda) = (self.shape.challenge_bits(), self.shape.level.bits());
        let lost = self.degree.next_power_of_two().ilog2() as usize;
        matches!(self.degree, 2..=16)
            && bits <= lambda
            && bits + self.shape.zero_bits as usize >= lambda + lost
    }

    /// The length of every proof.
    pub const fn proof_bytes(&self) -> usize {
        SALT_BYTES
            + self.correction_bytes()
            + self.check_bytes()
            + self.witness_bytes
            + size_of::<u32>()
            + self.mask_bytes()
            + self.shape.opening_bytes()
    }

    const fn relation_bytes(&self) -> usize {
        self.random_bytes + self.witness_bytes
    }

    /// The rows that mask QuickSilver's coefficients, and equally the coefficients that are sent.
    const fn mask_bytes(&self) -> usize {
        (self.degree - 1) * self.shape.level.bytes()
    }

    const fn check_bytes(&self) -> usize {
        ConsistencyHash::output_bytes(self.shape.level)
    }

    const fn row_bytes(&self) -> usize {
        self.relation_bytes() + self.mask_bytes() + self.check_bytes()
    }

    const fn correction_bytes(&self) -> usize {
        (self.shape.repetitions - 1) * self.row_bytes()
    }
}

/// The sums of a tree's tapes, and the commitment to it.
fn fold_tree(params: &Params, tree: &SeedTree, opening: Option<&Opening>) -> (Columns, Vec<u8>) {
    let mut leaves = Leaves::new(tree, params.row_bytes().div_ceil(8), opening);
    let Shape { repetitions, depth, .. } = params.shape;
    let columns = Columns::fold(repetitions, depth, params.row_bytes(), |repetition, pair, hypercube| {
        hypercube.add(pair, 0, leaves.expand(repetition, pair));
    });
    (columns, leaves.commitment())
}

/// Binds the rows, before the consistency hash is drawn.
fn append_commitment(transcript: &mut Transcript, salt: &[u8], tree: &[u8], corrections: &[u8]) {
    transcript.append("salt", salt).append("tree", tree).append("corrections", corrections);
}
