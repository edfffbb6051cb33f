//! Proofs whose two halves are made at once. Their statements have no random rows.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::transcript::Transcript;

use super::{Params, Prover, Tree, Verifier};
use crate::constraints::{self, Broken, Statement};
use crate::seed_tree::hedged_seeds;

/// Proves a statement that `transcript` already binds, with the choice of `tree`.
pub fn prove<F: BinaryField>(
    tree: Tree,
    mut transcript: Transcript,
    statement: &dyn Statement<F>,
    randomness: &[u8],
) -> Result<Vec<u8>, Broken> {
    let params = Params::new(tree, statement);
    let witness = constraints::witness(statement, &params.layout, &[])?;
    let (root, salt) = hedged_seeds(&transcript, &witness, randomness);
    let prover = Prover::commit_to_show(&params, &mut transcript, &root[0], &salt);
    Ok(prover.prove_unchecked(transcript, statement, &witness))
}

/// Whether `proof`, which may be any bytes, is valid.
#[must_use]
pub fn verify<F: BinaryField>(
    tree: Tree,
    mut transcript: Transcript,
    statement: &dyn Statement<F>,
    proof: &[u8],
) -> bool {
    Verifier::open(&Params::new(tree, statement), &mut transcript, proof)
        .is_some_and(|verifier| verifier.verify(transcript, statement))
}
