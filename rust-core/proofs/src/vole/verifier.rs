//! The verifier of Figure 2 in *PoMFRIT*, and the extractor that tracing uses, which is our addition.

use pqveil_primitives::codec::{Reader, bits};
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::transcript::Transcript;

use super::consistency::{ConsistencyHash, append_response};
use super::quicksilver::{self, add_delta, append_coefficients};
use super::{Params, append_commitment, fold_tree};
use crate::challenge::{Opening, check_grinding};
use crate::constraints::Statement;

/// A verifier that has recomputed the first half of a proof. Nothing is checked until [`Self::verify`].
pub struct Verifier<'a, F: BinaryField> {
    params: Params,
    delta: F,
    /// With the witness corrected in.
    keys: Secret<F>,
    masked_witness: &'a [u8],
    relation_counter: u32,
    coefficients: &'a [u8],
    opening: Opening<'a>,
}

impl<'a, F: BinaryField> Verifier<'a, F> {
    /// Replays the first half into `transcript`, or gives `None` if `proof` is not well formed.
    pub fn open(params: &Params, transcript: &mut Transcript, proof: &'a [u8]) -> Option<Self> {
        assert!(params.level() == F::LEVEL);
        let mut reader = Reader::new(proof);
        let salt = reader.array()?;
        let corrections = reader.take(params.correction_bytes())?;
        let u_hash = reader.take(params.check_bytes())?;
        let masked_witness = reader.take(params.layout.witness_bytes())?;
        let relation_counter = reader.u32()?;
        let coefficients = reader.take(params.mask_bytes())?;
        let opening = Opening::read(&params.shape, &mut reader)?;
        // Constraints divide by Δ. An honest Δ is zero with negligible probability.
        if !reader.rest().is_empty() || bits::is_zero_from(opening.challenge(), 0) {
            return None;
        }

        let (mut columns, commitment) = fold_tree(params, &opening.tree(salt), Some(&opening));
        append_commitment(transcript, salt, &commitment, corrections);
        // The first repetition defines u, and has no correction.
        for (repetition, correction) in
            [&[][..]].into_iter().chain(corrections.chunks(params.row_bytes())).enumerate()
        {
            columns.turn_into_keys(repetition, correction, |column| bit_mask(opening.challenge(), column));
        }
        let mut keys = columns.rows(8 * params.row_bytes());

        let delta = F::from_bytes(opening.challenge());
        let key_hash = ConsistencyHash::new(transcript, params.row_bytes()).of_rows_with_public_key(&keys);
        append_response(transcript, u_hash, &key_hash, delta);

        add_delta(&mut keys[8 * params.layout.random_bytes()..], masked_witness, delta);
        Some(Self { params: *params, delta, keys, masked_witness, relation_counter, coefficients, opening })
    }

    /// Replays the second half, and says whether the proof is valid.
    #[must_use]
    pub fn verify(&self, mut transcript: Transcript, statement: &dyn Statement<F>) -> bool {
        transcript.append("witness", self.masked_witness);
        if !check_grinding(&mut transcript, self.params.layout.relation_zero_bits(), self.relation_counter) {
            return false;
        }
        let challenge = transcript.output("relation");
        let sent: Vec<F> = self.coefficients.chunks_exact(F::LEVEL.bytes()).map(F::from_bytes).collect();
        let value = quicksilver::evaluate(&self.params, statement, challenge, self.delta, &self.keys);
        let constant = value ^ (F::horner(&sent, self.delta) * self.delta);
        append_coefficients(&mut transcript, constant, self.coefficients);
        self.opening.answers(&transcript)
    }

    /// The random bytes and then the witness of this proof, given another valid one with the same first half.
    ///
    /// Two keys of one row differ by `u·(Δ + Δ′)`, so there is nothing to learn if the challenges are equal.
    pub fn extract(&self, other: &Self) -> Option<Secret<u8>> {
        if self.delta.as_bytes() == other.delta.as_bytes() {
            return None;
        }
        let mut differences =
            Secret::from_fn(8 * self.params.statement_bytes(), |row| self.keys[row] ^ other.keys[row]);
        let witness_rows = &mut differences[8 * self.params.layout.random_bytes()..];
        // Leaves `(u + d)·(Δ + Δ′)`, with this proof's correction d, even if the other has another witness.
        add_delta(witness_rows, other.masked_witness, other.delta);
        add_delta(witness_rows, self.masked_witness, other.delta);
        let mut bytes = Secret::zeroed(self.params.statement_bytes());
        for (row, difference) in differences.iter().enumerate() {
            bytes[row / 8] |= u8::from(!bits::is_zero_from(difference.as_bytes(), 0)) << (row % 8);
        }
        Some(bytes)
    }
}
