//! GF(3⁴⁹), the field of the random weights in a ring signature's proof of membership.

use super::{TritVector, Trits, add_words};
use crate::simd::V128;

/// `GF(3)[z] / (z⁴⁹ + 2z³ + z² + 1)`. An element is its 49 coefficients, lowest first.
pub struct Gf3Pow49;

impl Gf3Pow49 {
    /// The trits in an element.
    pub const DEGREE: usize = 49;

    /// The product of two elements.
    pub fn mul(a: &TritVector, b: &TritVector) -> TritVector {
        // z⁴⁹ = z³ + 2z² + 2.
        const TOP_POWER: V128 = V128::from_words(0b1000, 0b0101);
        const KEPT: V128 = V128::splat64((1 << Gf3Pow49::DEGREE) - 1);
        let (a, b) = (a.word(0), b.word(0));
        let product = (0..Self::DEGREE as u32).rev().fold(V128::ZERO, |sum, place| {
            let shifted = add_words(sum.shl64(1) & KEPT, scale(TOP_POWER, sum, Self::DEGREE as u32 - 1));
            add_words(shifted, scale(a, b, place))
        });
        TritVector::from_words(Self::DEGREE, |_| product)
    }

    /// The squares of 128 elements at once. Entry i holds their coefficients of zⁱ.
    pub fn square_each(elements: &[Trits; Self::DEGREE]) -> [Trits; Self::DEGREE] {
        let mut square: [Trits; 2 * Self::DEGREE - 1] = core::array::from_fn(|power| {
            let middle =
                if power % 2 == 0 { elements[power / 2] * elements[power / 2] } else { Trits::default() };
            // Each other term comes twice, and 2 = −1.
            (power.saturating_sub(Self::DEGREE - 1)..power.div_ceil(2))
                .fold(middle, |sum, i| sum - elements[i] * elements[power - i])
        });
        for low in (0..Self::DEGREE - 1).rev() {
            let top = square[low + Self::DEGREE];
            square[low + 3] = square[low + 3] + top;
            square[low + 2] = square[low + 2] - top;
            square[low] = square[low] - top;
        }
        core::array::from_fn(|power| square[power])
    }
}

/// `word` times the trit at `place` of `source`.
#[inline(always)]
fn scale(word: V128, source: V128, place: u32) -> V128 {
    // Adding −1 turns a set bit into zeros, and a clear one into ones.
    let is_not = (source.shr64(place) & V128::splat64(1)).add64(V128::splat64(u64::MAX));
    word.and_not(is_not.zip_low64(is_not)) | word.swap64().and_not(is_not.zip_high64(is_not))
}
