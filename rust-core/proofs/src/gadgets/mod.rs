//! Hash functions and Boolean circuits as constraints on the keys of committed bits.
//!
//! A public bit's key is Δ or zero. The prover commits to a hash's *trace*, and the constraints tie that to the keys
//! of its input.

pub mod boolean;
mod keccak;
mod rain;
mod shake;

pub use rain::Rain;
pub use shake::Shake256;

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, bit_mask};
use pqveil_primitives::symmetric::Sponge;

/// A hash function that can be proved.
pub trait HashGadget<F: BinaryField> {
    /// The degree of its constraints.
    const DEGREE: usize;

    /// The length of the trace of an input of this length.
    fn trace_bytes(input_bytes: usize) -> usize;

    /// Appends the trace, and returns as much output as can be proved.
    fn evaluate(&self, input: &[u8], trace: &mut Vec<u8>) -> Secret<u8>;

    /// Adds the constraints, homogeneous of [`Self::DEGREE`], and returns the keys of that output.
    fn constrain(&self, input: &[F], trace: &[F], batch: &mut Batch<F>) -> Secret<F>;
}

/// A sum of constraints, each times an independent random coefficient.
pub struct Batch<F> {
    /// The verifier's Δ, or a prover's point. It is never zero.
    pub delta: F,
    coefficients: Sponge,
    sum: F,
}

impl<F: BinaryField> Batch<F> {
    /// An empty sum. Every evaluation of one relation must fork the same `challenge`.
    pub fn new(delta: F, challenge: &Sponge) -> Self {
        Self { delta, coefficients: challenge.fork(), sum: F::default() }
    }

    /// Adds a constraint.
    pub fn add(&mut self, constraint: F) {
        self.sum ^= constraint * F::sample(&mut self.coefficients);
    }

    /// Adds constraints whose true values are bits, times `scale`. Up to λ of them share a coefficient, since
    /// `Σ xⁱ·bit_i` is zero only if every bit is.
    pub fn add_bits(&mut self, constraints: &[F], scale: F) {
        constraints.chunks(F::LEVEL.bits()).for_each(|bits| self.add(F::combine_bits(bits) * scale));
    }

    /// The keys of some public bytes.
    pub fn keys_of(&self, bytes: &[u8]) -> Secret<F> {
        Secret::from_fn(8 * bytes.len(), |bit| self.delta.masked(bit_mask(bytes, bit)))
    }

    /// Δ to a power, which raises a constraint's degree by that much.
    pub fn delta_power(&self, exponent: usize) -> F {
        (0..exponent).fold(F::ONE, |power, _| power * self.delta)
    }

    /// The sum.
    pub fn sum(&self) -> F {
        self.sum
    }
}
