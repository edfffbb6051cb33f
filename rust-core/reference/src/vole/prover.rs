//! The prover, one move at a time. Its state is public, so that a cheat can change it between moves.

use super::small_vole::{sum_of_tapes, weighted_sums};
use super::{ConsistencyHash, Params, Proof, encode, lift};
use crate::bits;
use crate::grinding::{Attempt, Grinder};
use crate::opening::{self, Opening};
use crate::seed_tree::SeedTree;
use crate::transcript::Transcript;

/// A proof in the making.
#[derive(Clone)]
pub struct Prover {
    /// The dimensions.
    pub params: Params,
    /// What has been bound.
    pub transcript: Transcript,
    /// The whole tree.
    pub tree: SeedTree,
    /// Each row's bit.
    pub u: Vec<u8>,
    /// Each row's element.
    pub v: Vec<u128>,
    /// The fields so far.
    pub proof: Proof,
}

impl Prover {
    /// Makes the rows, and binds nothing yet.
    pub fn new(params: &Params, transcript: Transcript, root: &[u8], salt: &[u8]) -> Self {
        Self::on_tree(params, transcript, SeedTree::grow(&params.shape, salt, [(1, root)]), salt)
    }

    /// The same, on any tree that was grown with `salt`.
    pub fn on_tree(params: &Params, transcript: Transcript, tree: SeedTree, salt: &[u8]) -> Self {
        let tau = params.shape.tau;
        let u = sum_of_tapes(params, &tree, 0);
        let v = weighted_sums(params, &tree, &vec![0; tau]);
        let corrections = (1..tau).map(|i| bits::xor(&u, &sum_of_tapes(params, &tree, i))).collect();
        let proof = Proof { salt: salt.to_vec(), corrections, ..Proof::default() };
        Self { params: *params, transcript, tree, u, v, proof }
    }

    /// The first half: [`Self::send_rows`], then [`Self::send_hashes`].
    pub fn commit(&mut self) {
        let hash = self.send_rows();
        self.send_hashes(&hash);
    }

    /// Binds the rows, and draws the consistency hash.
    pub fn send_rows(&mut self) -> ConsistencyHash {
        self.transcript.append("salt", &self.proof.salt);
        self.transcript.append("tree", &self.tree.commitment(&[]));
        self.transcript.append("corrections", &self.proof.corrections.concat());
        ConsistencyHash::new(&self.params, &self.transcript)
    }

    /// Binds the consistency hashes of u and of V, ũ and Ṽ in FAEST.
    pub fn send_hashes(&mut self, hash: &ConsistencyHash) {
        self.proof.u_hash = hash.of_bits(&self.u);
        self.transcript.append("u hash", &self.proof.u_hash);
        self.transcript.append("v hash", &encode(&hash.of_elements(&self.v)));
    }

    /// Turns the witness's rows into `witness`.
    pub fn send_witness(&mut self, witness: &[u8]) {
        let rows = &mut self.u[self.params.random_rows / 8..self.params.relation_rows() / 8];
        self.proof.masked_witness = bits::xor(rows, witness);
        rows.copy_from_slice(witness);
        self.transcript.append("witness", &self.proof.masked_witness);
    }

    /// Binds the smallest counter with enough zero bits, after which the relation's challenge can be drawn.
    pub fn grind(&mut self) {
        let enough = self.params.relation_zero_bits;
        self.grind_for(|attempt| attempt.zero_bits >= enough);
    }

    /// Binds the smallest counter that is `wanted`.
    pub fn grind_for(&mut self, wanted: impl FnMut(&Attempt) -> bool) {
        self.proof.relation_counter = Grinder::for_zeros(&self.transcript).first(wanted).counter;
        self.transcript.append("counter", &self.proof.relation_counter.to_le_bytes());
    }

    /// Masks and binds the coefficients of 1, Δ and so on. The verifier recomputes the first, so it is not sent.
    pub fn send_coefficients(&mut self, coefficients: &[u128]) {
        let mut masked = coefficients.to_vec();
        for (i, (v, u)) in
            self.params.masks(&self.v).iter().zip(self.params.masks(&lift(&self.u))).enumerate()
        {
            masked[i] ^= v;
            masked[i + 1] ^= u;
        }
        self.proof.coefficients = masked[1..].to_vec();
        self.transcript.append("constant", &masked[0].to_le_bytes());
        self.transcript.append("coefficients", &encode(&self.proof.coefficients));
    }

    /// Answers the last challenge of the smallest usable counter.
    pub fn open(&mut self) {
        let shape = self.params.shape;
        self.open_for(|attempt| opening::is_usable(&shape, attempt));
    }

    /// Answers the last challenge of the smallest counter that is `wanted`.
    pub fn open_for(&mut self, wanted: impl FnMut(&Attempt) -> bool) {
        let attempt = opening::grinder(&self.params.shape, &self.transcript).first(wanted);
        self.proof.opening = Opening::new(&self.tree, attempt);
    }
}
