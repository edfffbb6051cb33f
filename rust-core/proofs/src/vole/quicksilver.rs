//! The masks of *QuickSilver*'s polynomial protocol, as in the Assert gate of appendix B.2 in *PoMFRIT*.
//!
//! On keys `V + w·Δ`, a statement of degree d is a polynomial in Δ whose top coefficient is zero exactly when w
//! satisfies it. The prover sends the other d coefficients. They would give w away, so both sides first add
//! `Σ_i Δⁱ · mask_i` for i below d − 1, where a mask is λ random rows read as one element.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;

use super::Params;
use crate::constraints::{Constraints, Statement};

/// The keys `V + bit·delta` of the rows that `bits` covers.
pub fn add_delta<F: BinaryField>(rows: &mut [F], bits: &[u8], delta: F) {
    for (index, row) in rows[..8 * bits.len()].iter_mut().enumerate() {
        *row ^= delta.masked(bit_mask(bits, index));
    }
}

/// The masks' keys or their V, from those of all rows.
fn masks<F: BinaryField>(params: &Params, rows: &[F]) -> Secret<F> {
    let (rows, lambda) = (&rows[8 * params.statement_bytes()..], F::LEVEL.bits());
    Secret::from_fn(params.layout.degree() - 1, |i| F::combine_bits(&rows[i * lambda..][..lambda]))
}

/// The masked polynomial at `delta`.
pub fn evaluate<F: BinaryField>(
    params: &Params,
    statement: &dyn Statement<F>,
    challenge: Sponge,
    delta: F,
    keys: &[F],
) -> F {
    Constraints::evaluate(statement, &params.layout, delta, keys, challenge)
        ^ F::horner(&masks(params, keys), delta)
}

/// Its d coefficients, lowest first, for rows with these `bits` and elements `v`.
pub fn coefficients<F: BinaryField>(
    params: &Params,
    statement: &dyn Statement<F>,
    challenge: Sponge,
    bits: &[u8],
    v: &[F],
) -> Secret<F> {
    let (values, mask_values) = bits.split_at(params.statement_bytes());
    let mut coefficients = Constraints::coefficients(statement, &params.layout, values, v, challenge);
    for (i, (&mask, value)) in masks(params, v).iter().zip(mask_values.chunks(F::LEVEL.bytes())).enumerate() {
        coefficients[i] ^= mask;
        coefficients[i + 1] ^= F::from_bytes(value);
    }
    coefficients
}

/// Binds the coefficients: the constant one, which the verifier recomputes, and those that are sent.
pub fn append_coefficients<F: BinaryField>(transcript: &mut Transcript, constant: F, sent: &[u8]) {
    transcript.append("constant", constant.as_bytes()).append("coefficients", sent);
}
