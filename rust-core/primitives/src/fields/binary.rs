//! What a proof needs of its big field: GF(2^λ) at any of the three levels, with GF(16) inside it.

use core::ops::{BitXor, BitXorAssign, Mul};

use crate::Level;
use crate::simd::V128;
use crate::symmetric::Sponge;

/// GF(2^λ), in a polynomial basis: bit i is the coefficient of xⁱ. Addition is `^`, and `default()` is zero.
pub trait BinaryField: Copy + Default + BitXor<Output = Self> + BitXorAssign + Mul<Output = Self> {
    /// The level whose λ this is.
    const LEVEL: Level;
    /// The modulus is x^λ + 1, plus x to each of these powers, which rise.
    const TAIL: [u32; 3];
    /// The images of 1, x, x² and x³ under the embedding of GF(16).
    const GF16_BASIS: [Self; 4];
    /// The multiplicative identity.
    const ONE: Self = Self::GF16_BASIS[0];

    /// The bits, in vectors. Any bits past λ are zero.
    fn vectors(&self) -> &[V128];
    /// The same, writable. Bits past λ must stay zero.
    fn vectors_mut(&mut self) -> &mut [V128];
    /// The product with x^`power`, for a public power from 1 to 8.
    fn times_x(self, power: u32) -> Self;

    /// The λ/8 little-endian bytes.
    #[inline(always)]
    fn as_bytes(&self) -> &[u8] {
        &V128::as_bytes(self.vectors())[..Self::LEVEL.bytes()]
    }

    /// The element whose low bytes are `bytes`, of which there are at most λ/8.
    fn from_bytes(bytes: &[u8]) -> Self {
        let mut element = Self::default();
        V128::as_bytes_mut(element.vectors_mut())[..Self::LEVEL.bytes()][..bytes.len()]
            .copy_from_slice(bytes);
        element
    }

    /// The next element of a stream.
    fn sample(stream: &mut Sponge) -> Self {
        Self::from_bytes(&stream.bytes(Self::LEVEL.bytes()))
    }

    /// The element if `mask` is all ones, and zero if it is zero.
    #[inline(always)]
    fn masked(mut self, mask: V128) -> Self {
        for vector in self.vectors_mut() {
            *vector = *vector & mask;
        }
        self
    }

    /// `Σ a_i·b_i`.
    #[inline(always)]
    fn sum_of_products(a: &[Self], b: &[Self]) -> Self {
        a.iter().zip(b).fold(Self::default(), |sum, (&a, &b)| sum ^ (a * b))
    }

    /// The inverse, `self`^(2^λ − 2), by Itoh and Tsujii's chain. Zero gives zero.
    fn inverse(self) -> Self {
        let wanted = Self::LEVEL.bits() - 1;
        // `power` is `self`^(2^ones − 1), as `ones` takes on more and more of the top bits of λ − 1.
        let power = (0..wanted.ilog2()).rev().fold(self, |power, bit| {
            let ones = wanted >> (bit + 1);
            let doubled = (0..ones).fold(power, |shifted, _| shifted * shifted) * power;
            if wanted >> bit & 1 == 1 { doubled * doubled * self } else { doubled }
        });
        power * power
    }

    /// The image of a public element of GF(16).
    fn from_gf16(element: u8) -> Self {
        (0..4)
            .filter(|bit| element >> bit & 1 == 1)
            .fold(Self::default(), |sum, bit| sum ^ Self::GF16_BASIS[bit])
    }

    /// The element whose bits the `terms` stand for: `Σ terms[i] · xⁱ`.
    fn combine_bits(terms: &[Self]) -> Self {
        terms.iter().rev().fold(Self::default(), |sum, &term| sum.times_x(1) ^ term)
    }

    /// The value at `point` of the polynomial with these coefficients, lowest first.
    fn horner(coefficients: &[Self], point: Self) -> Self {
        coefficients.iter().rev().fold(Self::default(), |sum, &coefficient| (sum * point) ^ coefficient)
    }

    /// The sums of all subsets of four elements: entry e has `basis[i]` if bit i of e is set.
    #[inline(always)]
    fn span(basis: [Self; 4]) -> [Self; 16] {
        let [a, b, c, d] = basis;
        let low = [Self::default(), a, b, a ^ b];
        let high = [Self::default(), c, d, c ^ d];
        crate::unrolled!(SUBSET in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => low[SUBSET % 4] ^ high[SUBSET / 4])
    }
}
