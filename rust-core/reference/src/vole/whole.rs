//! Proofs of any degree whose two halves are made at once.

use super::{Params, Prover, lift};
use crate::gf128::{inv, mul, pow};
use crate::transcript::Transcript;

impl Prover {
    /// Every move up to the relation's challenge, on a tree that depends on the statement and the witness.
    pub fn hedged(params: &Params, transcript: Transcript, witness: &[u8], randomness: &[u8]) -> Self {
        let mut hedge = transcript.clone();
        hedge.append("secret", witness).append("randomness", randomness);
        let mut prover = Self::new(params, transcript, &hedge.output("root", 32), &hedge.output("salt", 32));
        prover.commit();
        prover.send_witness(witness);
        prover.grind();
        prover
    }

    /// The d unmasked coefficients of `Δᵈ·relation(Q/Δ)`, if the witness is true, by Lagrange's formula.
    pub fn interpolate(&self, relation: impl Fn(&[u128]) -> u128) -> Vec<u128> {
        let (u, degree) = (lift(&self.u), self.params.degree as u128);
        let mut coefficients = vec![0; self.params.degree];
        for point in 1..=degree {
            let inverse = inv(point);
            let keys: Vec<u128> =
                (0..self.params.relation_rows()).map(|row| mul(inverse, self.v[row]) ^ u[row]).collect();
            let mut term = vec![mul(pow(point, degree), relation(&keys))];
            for other in (1..=degree).filter(|&other| other != point) {
                let (scale, padded) = (inv(point ^ other), [&[0], &term[..], &[0]].concat());
                term = padded.windows(2).map(|pair| mul(pair[0] ^ mul(pair[1], other), scale)).collect();
            }
            coefficients.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
        }
        coefficients
    }

    /// The remaining moves, and the proof's encoding.
    pub fn finish(mut self, relation: impl Fn(&[u128]) -> u128) -> Vec<u8> {
        self.send_coefficients(&self.interpolate(relation));
        self.open();
        self.proof.to_bytes()
    }
}
