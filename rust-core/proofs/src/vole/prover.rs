//! The prover, in the two halves of a proof: P₁ and P₂ in Algorithm 2 of *PoMFRIT*.

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::transcript::Transcript;

use super::consistency::{ConsistencyHash, append_response};
use super::quicksilver::{append_coefficients, coefficients};
use super::{Params, append_commitment, fold_tree};
use crate::challenge::LastChallenge;
use crate::constraints::{self, Broken, Statement};
use crate::seed_tree::SeedTree;
use crate::{ROOT_BYTES, SALT_BYTES, challenge};

/// A prover that has committed to its rows.
pub struct Prover<F: BinaryField> {
    params: Params,
    tree: SeedTree,
    /// Derives what `tree` lacks for an opening that hides these leaves.
    grow_towards: fn(&mut SeedTree, &[usize]),
    u: Secret<u8>,
    v: Secret<F>,
    proof: Vec<u8>,
}

impl<F: BinaryField> Prover<F> {
    /// The vectors that hold one row.
    const VECTORS: usize = F::LEVEL.bits().div_ceil(128);

    /// The first half. `transcript` already binds the parameters and the statement so far.
    ///
    /// Two different proofs from one `root` and `salt` reveal the random rows and the witness.
    pub fn commit(
        params: &Params,
        transcript: &mut Transcript,
        root: &[u8; ROOT_BYTES],
        salt: &[u8; SALT_BYTES],
    ) -> Self {
        Self::commit_with(params, transcript, root, salt, ConsistencyHash::of_rows)
    }

    /// The same, faster, for a proof that is about to be shown. What that makes public may then steer addresses.
    pub fn commit_to_show(
        params: &Params,
        transcript: &mut Transcript,
        root: &[u8; ROOT_BYTES],
        salt: &[u8; SALT_BYTES],
    ) -> Self {
        Self::commit_with(params, transcript, root, salt, |hash, rows| {
            hash.published().of_rows_with_public_key(rows)
        })
    }

    fn commit_with(
        params: &Params,
        transcript: &mut Transcript,
        root: &[u8; ROOT_BYTES],
        salt: &[u8; SALT_BYTES],
        hash_rows: fn(&ConsistencyHash, &[F]) -> Secret<F>,
    ) -> Self {
        assert!(params.level() == F::LEVEL);
        let tree = SeedTree::grow(&params.shape, salt, root);
        let (columns, commitment) = fold_tree(params, &tree, None);

        let mut u = Secret::zeroed(params.row_bytes());
        bits::write_words(&mut u, |word| columns.total(0, word));
        let mut corrections = vec![0; params.correction_bytes()];
        for (repetition, correction) in (1..).zip(corrections.chunks_exact_mut(u.len())) {
            bits::write_words(correction, |word| columns.total(0, word) ^ columns.total(repetition, word));
        }
        append_commitment(transcript, salt, &commitment, &corrections);

        let v = columns.rows(8 * u.len());
        let hash = ConsistencyHash::new(transcript, params.row_bytes());
        let u_hash = hash.of_bits(&u);
        append_response(transcript, &u_hash, &hash_rows(&hash, &v), F::default());

        let mut proof = Vec::with_capacity(params.proof_bytes());
        for field in [salt.as_slice(), &corrections, &u_hash] {
            proof.extend(field);
        }
        Self { params: *params, tree, grow_towards: |_, _| (), u, v, proof }
    }

    /// All that [`Self::resume`] needs beside the seeds. It is as secret as they are.
    pub fn save(&self, transcript: &Transcript) -> Secret<u8> {
        let rows = Secret::from_fn(self.v.len() * Self::VECTORS, |at| {
            self.v[at / Self::VECTORS].vectors()[at % Self::VECTORS]
        });
        Secret::concat(&[&self.u, V128::as_bytes(&rows), &self.proof, &transcript.save()])
    }

    /// A prover and its transcript after the first half, without growing the tree again.
    ///
    /// The caller must know that `saved` is intact: a changed bit would give a second proof from these seeds.
    pub fn resume(
        params: &Params,
        saved: &[u8],
        root: &[u8; ROOT_BYTES],
        salt: &[u8; SALT_BYTES],
    ) -> (Self, Transcript) {
        let (u, rest) = saved.split_at(params.row_bytes());
        let (rows, rest) = rest.split_at(8 * u.len() * Self::VECTORS * size_of::<V128>());
        let (proof, transcript) =
            rest.split_at(SALT_BYTES + params.correction_bytes() + params.check_bytes());
        let mut v = Secret::<F>::zeroed(8 * u.len());
        for (at, bytes) in rows.as_chunks::<16>().0.iter().enumerate() {
            v[at / Self::VECTORS].vectors_mut()[at % Self::VECTORS] = V128::load(bytes);
        }
        let (tree, grow_towards) = (SeedTree::sprout(&params.shape, salt, root), SeedTree::grow_towards);
        let prover =
            Self { params: *params, tree, grow_towards, u: Secret::copy_of(u), v, proof: proof.to_vec() };
        (prover, Transcript::resume(F::LEVEL, transcript))
    }

    /// The values of the random rows.
    pub fn random(&self) -> &[u8] {
        &self.u[..self.params.layout.random_bytes()]
    }

    /// The second half. A proof of a false statement would not be zero-knowledge, so there is none.
    pub fn prove(self, transcript: Transcript, statement: &dyn Statement<F>) -> Result<Vec<u8>, Broken> {
        let witness = constraints::witness(statement, &self.params.layout, self.random())?;
        Ok(self.prove_unchecked(transcript, statement, &witness))
    }

    /// The second half, for a `witness` that has been checked already, or that a cheating prover chose.
    pub fn prove_unchecked(
        self,
        mut transcript: Transcript,
        statement: &dyn Statement<F>,
        witness: &[u8],
    ) -> Vec<u8> {
        let Self { params, mut tree, grow_towards, mut u, v, mut proof } = self;
        let rows = &mut u[params.layout.random_bytes()..params.statement_bytes()];
        let masked_witness: Vec<u8> = rows.iter().zip(witness).map(|(u, w)| u ^ w).collect();
        rows.copy_from_slice(witness);
        transcript.append("witness", &masked_witness);
        proof.extend(masked_witness);

        proof.extend(challenge::grind(&mut transcript, params.layout.relation_zero_bits()).to_le_bytes());
        let coefficients = coefficients(&params, statement, transcript.output("relation"), &u, &v);
        let sent: Vec<u8> = coefficients[1..].iter().flat_map(F::as_bytes).copied().collect();
        append_coefficients(&mut transcript, coefficients[0], &sent);
        proof.extend(sent);

        let last = LastChallenge::draw(&params.shape, &transcript);
        grow_towards(&mut tree, &last.hidden);
        last.open(&tree, &mut proof);
        proof
    }
}
