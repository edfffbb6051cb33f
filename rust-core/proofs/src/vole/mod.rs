//! VOLE-in-the-head, after *Publicly Verifiable Zero-Knowledge and Post-Quantum Signatures From VOLE-in-the-Head* (Baum
//! and others) and the specification of FAEST, round 2.
//!
//! The prover holds, for each *row*, a bit u and a field element V. The verifier learns Δ and the row's *key*
//! `V + u·Δ`. A proof has two halves. The first commits to random rows, and can be made before the witness
//! exists. The second turns some of them into the witness and proves a [`Statement`](crate::constraints::Statement) on
//! it. Between the halves a scheme may use the transcript as it likes.
//!
//! Figure 2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO Trapdoor*
//! (*PoMFRIT*) draws the steps, and the halves are the provers P₁ and P₂ of its Algorithm 2. Unlike FAEST, every hash
//! here is TurboSHAKE, so proofs do not have FAEST's bytes.

mod columns;
mod consistency;
mod params;
mod prover;
mod quicksilver;
mod verifier;
mod whole;

pub use columns::Columns;
pub use consistency::{ConsistencyHash, append_response};
pub use params::{Params, Tree};
pub use prover::Prover;
pub use verifier::Verifier;
pub use whole::{prove, verify};

use pqveil_primitives::transcript::Transcript;

use crate::Shape;
use crate::challenge::Opening;
use crate::leaves::Leaves;
use crate::seed_tree::SeedTree;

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
