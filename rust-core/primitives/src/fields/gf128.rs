//! GF(2¹²⁸), the field of proofs at level 1.

use core::ops::{BitXor, BitXorAssign, Mul};
use core::slice;

use super::BinaryField;
use super::clmul::product128;
use crate::Level;
use crate::simd::{V128, dispatch};

/// GF(2)\[x\] / (x¹²⁸ + x⁷ + x² + x + 1).
#[derive(Clone, Copy, Default)]
pub struct Gf128(V128);

impl Gf128 {
    /// The element whose coefficients are the bits of `bits`.
    pub const fn new(bits: u128) -> Self {
        Self(V128::from_bytes(bits.to_le_bytes()))
    }
}

/// Each word times x⁷ + x² + x + 1, without the bits that leave the word.
#[inline(always)]
fn times_tail(words: V128) -> V128 {
    words ^ words.shl64(1) ^ words.shl64(2) ^ words.shl64(7)
}

/// `low + high · x¹²⁸`, reduced.
#[inline(always)]
fn reduce(low: V128, high: V128) -> V128 {
    let spilled = high.shr64(63) ^ high.shr64(62) ^ high.shr64(57);
    // What spills from the top word is again a multiple of x¹²⁸, and too short to spill twice.
    low ^ times_tail(high ^ spilled.zip_high64(V128::ZERO)) ^ V128::ZERO.zip_low64(spilled)
}

impl BinaryField for Gf128 {
    const LEVEL: Level = Level::One;
    const TAIL: [u32; 3] = [1, 2, 7];
    // The powers of the smallest root of x⁴ + x + 1.
    const GF16_BASIS: [Self; 4] = [
        Self::new(1),
        Self::new(0x8b498493_39334e30_987a355c_bf0c842a),
        Self::new(0xa2134422_cd4054c9_ff1099c3_1bbe8f23),
        Self::new(0x500317bd_159d73bb_34d2f7fb_a603e341),
    ];

    #[inline(always)]
    fn vectors(&self) -> &[V128] {
        slice::from_ref(&self.0)
    }

    #[inline(always)]
    fn vectors_mut(&mut self) -> &mut [V128] {
        slice::from_mut(&mut self.0)
    }

    #[inline(always)]
    fn sum_of_products(a: &[Self], b: &[Self]) -> Self {
        let [mut low, mut high] = [V128::ZERO; 2];
        for (a, b) in a.iter().zip(b) {
            let product = product128(a.0, b.0);
            (low, high) = (low ^ product[0], high ^ product[1]);
        }
        Self(reduce(low, high))
    }

    #[inline(always)]
    fn times_x(self, power: u32) -> Self {
        let spilled = self.0.shr64(64 - power);
        Self(self.0.shl64(power) ^ times_tail(spilled).zip_high64(spilled.swap64()))
    }
}

impl From<V128> for Gf128 {
    #[inline(always)]
    fn from(bits: V128) -> Self {
        Self(bits)
    }
}

impl Mul for Gf128 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        dispatch(
            #[inline(always)]
            move || Self::sum_of_products(&[self], &[other]),
        )
    }
}

impl BitXor for Gf128 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Gf128 {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
