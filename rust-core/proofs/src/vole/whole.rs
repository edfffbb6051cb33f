//! Proofs whose two halves are made at once.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::{Params, Prover, Relation, Verifier};
use crate::{ROOT_BYTES, SALT_BYTES};

/// Proves a statement that `transcript` already binds, parameters included.
pub fn prove<F: BinaryField, R: Relation<F>>(
    params: &Params,
    mut transcript: Transcript,
    witness: &[u8],
    randomness: &[u8],
    relation: impl FnOnce(&mut Sponge) -> R,
) -> Vec<u8> {
    // Two proofs on one tree would reveal the witness, so the tree depends on everything, not on luck alone.
    let mut hedge = transcript.fork();
    hedge.append("secret", witness).append("randomness", randomness);
    let (root, salt) = (hedge.output("root").secret(ROOT_BYTES), hedge.output("salt").bytes(SALT_BYTES));
    let (root, salt) = root.first_chunk().zip(salt.first_chunk()).expect("whole seeds");
    Prover::commit(params, &mut transcript, root, salt).prove(transcript, witness, relation)
}

/// Whether `proof`, which may be any bytes, is valid.
#[must_use]
pub fn verify<F: BinaryField, R: Relation<F>>(
    params: &Params,
    mut transcript: Transcript,
    proof: &[u8],
    relation: impl FnOnce(&mut Sponge) -> R,
) -> bool {
    Verifier::open(params, &mut transcript, proof)
        .is_some_and(|verifier| verifier.verify(transcript, relation))
}
