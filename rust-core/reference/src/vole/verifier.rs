//! The verifier. It recomputes the tree's commitment, Ṽ and a₀, and the last challenge vouches for all three.

use super::small_vole::{add_multiple, weighted_sums};
use super::{ConsistencyHash, Params, Proof, encode};
use crate::flaw::{Check, Flaw};
use crate::grinding::Grinder;
use crate::transcript::Transcript;
use crate::{gf128, opening};

/// A verifier that has replayed the first half of a proof.
pub struct Verifier {
    /// What has been bound.
    pub transcript: Transcript,
    params: Params,
    proof: Proof,
    delta: u128,
    q: Vec<u128>,
    flaw: Flaw,
}

impl Verifier {
    /// Replays the first half, or gives `None` if `proof` is not well formed.
    pub fn new(params: &Params, mut transcript: Transcript, proof: &[u8], flaw: Flaw) -> Option<Self> {
        let shape = &params.shape;
        let proof = Proof::from_bytes(params, proof)?;
        let tree = proof.opening.tree(shape, &proof.salt, flaw)?;
        transcript.append("salt", &proof.salt);
        transcript.append("tree", &tree.commitment(&proof.opening.commitments));
        transcript.append("corrections", &proof.corrections.concat());

        let hidden = opening::hidden_leaves(shape, &proof.opening.challenge);
        let mut q = weighted_sums(params, &tree, &hidden);
        for i in 1..shape.tau {
            add_multiple(&mut q, &proof.corrections[i - 1], (hidden[i] as u128) << (i * shape.depth));
        }

        let delta = params.delta(&proof.opening.challenge);
        let mut v_hash = ConsistencyHash::new(params, &transcript).of_elements(&q);
        add_multiple(&mut v_hash, &proof.u_hash, delta);
        transcript.append("u hash", &proof.u_hash).append("v hash", &encode(&v_hash));
        Some(Self { transcript, params: *params, proof, delta, q, flaw })
    }

    /// Replays the second half, and gives `None` unless the proof is valid.
    ///
    /// `relation` draws its challenge from the transcript, and evaluates its constraint on Δ and Q.
    pub fn finish(self, relation: impl FnOnce(&Transcript, u128, &[u128]) -> u128) -> Option<()> {
        let Self { mut transcript, params, proof, delta, mut q, flaw } = self;
        add_multiple(&mut q[params.random_rows..], &proof.masked_witness, delta);
        transcript.append("witness", &proof.masked_witness);

        let attempt = Grinder::for_zeros(&transcript).attempt(proof.relation_counter);
        flaw.require(Check::RelationGrinding, attempt.zero_bits >= params.relation_zero_bits)?;
        transcript.append("counter", &proof.relation_counter.to_le_bytes());

        let sent = gf128::mul(gf128::evaluate(&proof.coefficients, delta), delta);
        let a0 = relation(&transcript, delta, &q) ^ gf128::evaluate(&params.masks(&q), delta) ^ sent;
        transcript.append("constant", &a0.to_le_bytes()).append("coefficients", &encode(&proof.coefficients));
        proof.opening.check(&params.shape, &transcript, flaw)
    }
}
