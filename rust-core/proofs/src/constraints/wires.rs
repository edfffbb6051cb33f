//! Wires that carry bits of any degree, such as the output of a hash that is never committed.

use core::ops::Range;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;

use super::Element;

/// A string of polynomials in committed bits, whose true values are bits.
pub struct Wires<F: BinaryField> {
    degree: usize,
    length: usize,
    /// The first term of every wire, then the second, and so on. [`Element`] says what terms are.
    terms: Secret<F>,
}

impl<F: BinaryField> Wires<F> {
    /// What a gadget's kernel has computed, by formulas of this `degree`.
    pub fn from_terms(degree: usize, length: usize, terms: Secret<F>) -> Self {
        assert!(terms.len().is_multiple_of(length), "lengths");
        Self { degree, length, terms }
    }

    /// The image of a `range` of them under a map that is linear over the proof's field.
    pub fn image(&self, range: Range<usize>, linear: impl Fn(&[F]) -> F) -> Element<F> {
        let term = |power| linear(&self.terms[power * self.length..][..self.length][range.clone()]);
        Element::from_terms(self.degree, &Secret::from_fn(self.terms.len() / self.length, term))
    }

    /// `Σ xⁱ·wire_i`, for a `range` of at most λ.
    pub fn pack(&self, range: Range<usize>) -> Element<F> {
        assert!(range.len() <= F::LEVEL.bits());
        self.image(range, F::combine_bits)
    }

    /// The first `length` true values, packed, in the view that has only those.
    pub fn packed(&self, length: usize) -> Secret<u8> {
        bits::pack(&Secret::from_fn(length, |wire| self.terms[wire].as_bytes()[0]))
    }
}
