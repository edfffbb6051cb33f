//! GF(3), bit-sliced: one plane of bits marks the ones, and another the twos.

mod batch;
mod extension;
mod matrix;
mod sample;
mod vector;

use core::ops::{Add, Mul, Neg, Sub};

pub use batch::BatchTritMatrix;
pub use extension::Gf3Pow49;
pub use matrix::TritMatrix;
pub use sample::{
    SAMPLED_WORDS, random_digits, sample_in_place, sample_trits, sample_trits_obliviously, sampler_words,
};
pub use vector::TritVector;

use crate::simd::V128;

/// 128 trits. Operators work on each place by itself.
#[derive(Clone, Copy, Default)]
pub struct Trits {
    /// The places that hold 1.
    pub ones: V128,
    /// The places that hold 2. None is also in `ones`.
    pub twos: V128,
}

impl Trits {
    /// Zero wherever `mask` is.
    #[inline(always)]
    pub fn masked(self, mask: V128) -> Self {
        Self { ones: self.ones & mask, twos: self.twos & mask }
    }

    /// The sum of all places.
    #[inline(always)]
    pub fn sum(self) -> u8 {
        let count = |plane: V128| plane.words()[0].count_ones() + plane.words()[1].count_ones();
        let total = count(self.ones) + 2 * count(self.twos);
        // A multiplication, since a division's time can depend on its operand.
        (total - 3 * ((total * 0xaaab) >> 17)) as u8
    }
}

impl Add for Trits {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let differ = (self.ones | other.twos) ^ (self.twos | other.ones);
        Self { ones: (self.twos | other.twos) ^ differ, twos: (self.ones | other.ones) ^ differ }
    }
}

impl Neg for Trits {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { ones: self.twos, twos: self.ones }
    }
}

impl Sub for Trits {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Trits {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            ones: (self.ones & other.ones) | (self.twos & other.twos),
            twos: (self.ones & other.twos) | (self.twos & other.ones),
        }
    }
}

/// The sum of two *words*. A word is 64 trits in one vector, with the ones in its low half and the twos in its
/// high half, so that shifts move both planes and exchanging the halves negates.
#[inline(always)]
fn add_words(a: V128, b: V128) -> V128 {
    (Trits { ones: a, twos: a.swap64() } + Trits { ones: b, twos: b.swap64() }).ones
}
