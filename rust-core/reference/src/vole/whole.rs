//! Proofs of any degree whose two halves are made at once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Params, Prover, Verifier, lift};
use crate::gf128::{inv, mul, pow};
use crate::transcript::Transcript;

impl Prover {
    /// Every move up to the relation's challenge, on a tree that depends on the statement and the witness.
    pub fn hedged(params: &Params, transcript: Transcript, witness: &[u8], randomness: &[u8]) -> Self {
        let mut hedge = transcript.clone();
        hedge.append("secret", witness).append("randomness", randomness);
        Self::new(params, transcript, &hedge.output("root", 32), &hedge.output("salt", 32))
            .with_witness(witness)
    }

    /// The same moves, for a prover with no secret to keep. Proofs of one shape share their tree, which saves time.
    pub fn on_shared_tree(params: &Params, transcript: Transcript, witness: &[u8]) -> Self {
        static BY_SHAPE: Mutex<BTreeMap<[usize; 3], Prover>> = Mutex::new(BTreeMap::new());
        let mut made = BY_SHAPE.lock().expect("no panic");
        let grow = || Self::new(params, transcript.clone(), &[2; 32], &[2; 32]);
        let shared =
            made.entry([params.shape.tau, params.shape.depth, params.rows()]).or_insert_with(grow).clone();
        Self { params: *params, transcript, ..shared }.with_witness(witness)
    }

    fn with_witness(mut self, witness: &[u8]) -> Self {
        self.commit();
        self.send_witness(witness);
        self.grind();
        self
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

impl Verifier {
    /// As [`Self::finish`], for a `relation` of this `degree` on keys that are divided by Δ.
    pub fn accepts(self, degree: usize, relation: impl FnOnce(&Transcript, &[u128]) -> u128) -> bool {
        let scaled = |transcript: &Transcript, delta, q: &[u128]| {
            let inverse = inv(delta);
            let keys: Vec<u128> = q.iter().map(|&key| mul(key, inverse)).collect();
            mul(pow(delta, degree as u128), relation(transcript, &keys))
        };
        self.finish(scaled).is_some()
    }
}
