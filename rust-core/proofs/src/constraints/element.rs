//! Wires that carry elements of a field: the commitments of any degree in appendix B.2 of *PoMFRIT*.

use core::ops::{BitXor, BitXorAssign, Mul};

use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;

/// A polynomial in committed bits, with values in the proof's field or an extension `R` of it. It knows its degree.
///
/// Its *terms* are its coefficients in y for the prover, lowest first. The verifier has one term, its value at y, and a
/// witness has one, its value at 0. Sums and products are the same formulas in every case.
pub struct Element<R: Copy + Default> {
    degree: usize,
    terms: Secret<R>,
}

impl<R: Copy + Default> Element<R> {
    /// A public value.
    pub fn constant(value: R) -> Self {
        Self::from_terms(0, &[value])
    }

    /// What a gadget's kernel has computed, by a formula of this `degree`.
    pub fn from_terms(degree: usize, terms: &[R]) -> Self {
        assert!(terms.len() <= degree + 1, "lengths");
        Self { degree, terms: Secret::copy_of(terms) }
    }

    /// Its terms, for a gadget's kernel.
    pub fn terms(&self) -> &[R] {
        &self.terms
    }

    /// Its image under a map that is linear over the proof's field.
    pub fn map<S: Copy + Default>(&self, linear: impl Fn(R) -> S) -> Element<S> {
        Element { degree: self.degree, terms: Secret::from_fn(self.terms.len(), |at| linear(self.terms[at])) }
    }

    pub(super) fn degree(&self) -> usize {
        self.degree
    }

    pub(super) fn has_terms(&self) -> bool {
        !self.terms.is_empty()
    }

    pub(super) fn term(&self, power: usize) -> R {
        self.terms.get(power).copied().unwrap_or_default()
    }
}

impl<R: Copy + Default + BitXorAssign> BitXor for &Element<R> {
    type Output = Element<R>;

    fn bitxor(self, other: Self) -> Element<R> {
        let mut terms = Secret::zeroed(self.terms.len().max(other.terms.len()));
        xor_into(&mut terms, &self.terms);
        xor_into(&mut terms, &other.terms);
        Element { degree: self.degree.max(other.degree), terms }
    }
}

impl<R: Copy + Default + BitXorAssign + Mul<Output = R>> Mul for &Element<R> {
    type Output = Element<R>;

    fn mul(self, other: Self) -> Element<R> {
        let mut terms = Secret::zeroed((self.terms.len() + other.terms.len()).saturating_sub(1));
        for (i, &a) in self.terms.iter().enumerate() {
            terms[i..].iter_mut().zip(other.terms.iter()).for_each(|(term, &b)| *term ^= a * b);
        }
        Element { degree: self.degree + other.degree, terms }
    }
}
