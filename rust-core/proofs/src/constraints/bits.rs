//! Wires that carry bits: the commitments of degree 1 in appendix B.2 of *PoMFRIT*.

use core::ops::{BitXor, Range};

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::{BinaryField, BitMatrix};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;

/// A string of bits, each a sum of committed and public ones. Its degree is 1.
pub struct Bits<F: BinaryField> {
    pub(super) length: usize,
    pub(super) values: Secret<u8>,
    pub(super) keys: Secret<F>,
}

impl<F: BinaryField> Bits<F> {
    /// How many bits there are.
    pub fn length(&self) -> usize {
        self.length
    }

    /// One byte for each bit, or nothing in a view that has no witness.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The same, packed.
    pub fn packed(&self) -> Secret<u8> {
        bits::pack(&self.values)
    }

    /// Each bit's `V + u·Δ` for the verifier, its V for the prover, and otherwise nothing.
    pub fn keys(&self) -> &[F] {
        &self.keys
    }

    /// Some of the bits.
    pub fn slice(&self, range: Range<usize>) -> Self {
        assert!(range.end <= self.length, "lengths");
        Self {
            length: range.len(),
            values: Secret::copy_of(self.values.get(range.clone()).unwrap_or_default()),
            keys: Secret::copy_of(self.keys.get(range).unwrap_or_default()),
        }
    }

    /// Runs of `length` bits. The last may be shorter.
    pub fn chunks(&self, length: usize) -> impl Iterator<Item = Self> {
        (0..self.length).step_by(length).map(move |start| self.slice(start..self.length.min(start + length)))
    }

    /// These bits, and then `other`.
    pub fn then(&self, other: &Self) -> Self {
        Self {
            length: self.length + other.length,
            values: Secret::concat(&[&self.values, &other.values]),
            keys: Secret::concat(&[&self.keys, &other.keys]),
        }
    }

    /// Adds, from bit `start` on, those of at most 64 `others` that a public `mask` selects.
    pub fn add_masked(&mut self, start: usize, others: &Self, mask: u64) {
        assert!(others.length <= 64 && start + others.length <= self.length, "lengths");
        for at in (0..others.length).filter(|at| mask >> at & 1 == 1) {
            others.values.get(at).into_iter().for_each(|value| self.values[start + at] ^= value);
            others.keys.get(at).into_iter().for_each(|&key| self.keys[start + at] ^= key);
        }
    }

    /// A public matrix times these bits.
    pub fn mapped_by(&self, matrix: &BitMatrix) -> Self {
        assert!(self.length == matrix.columns(), "lengths");
        Self {
            length: matrix.rows(),
            values: if self.values.is_empty() {
                Secret::zeroed(0)
            } else {
                matrix.times_packed(&self.packed())
            },
            keys: if self.keys.is_empty() {
                Secret::zeroed(0)
            } else {
                matrix.times(&self.keys, |a, b| a ^ b)
            },
        }
    }
}

/// A shorter string is added to the start.
impl<F: BinaryField> BitXor<&Self> for Bits<F> {
    type Output = Self;

    fn bitxor(mut self, other: &Self) -> Self {
        assert!(other.length <= self.length, "lengths");
        xor_into(&mut self.values, &other.values);
        xor_into(&mut self.keys, &other.keys);
        self
    }
}
