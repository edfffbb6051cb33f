//! The fields of levels 3 and 5, in two vectors.

use core::ops::{BitXor, BitXorAssign, Mul};

use super::BinaryField;
use super::clmul::product128;
use crate::Level;
use crate::simd::V128;

/// A binary field of `WORDS` 64-bit words, three or four.
#[derive(Clone, Copy, Default)]
pub struct Wide<const WORDS: usize>([V128; 2]);

/// GF(2)\[x\] / (x¹⁹² + x⁷ + x² + x + 1).
pub type Gf192 = Wide<3>;
/// GF(2)\[x\] / (x²⁵⁶ + x¹⁰ + x⁵ + x² + 1).
pub type Gf256 = Wide<4>;

impl<const WORDS: usize> Wide<WORDS> {
    const fn new(low: u128, high: u128) -> Self {
        Self([V128::from_bytes(low.to_le_bytes()), V128::from_bytes(high.to_le_bytes())])
    }
}

impl<const WORDS: usize> BinaryField for Wide<WORDS> {
    const LEVEL: Level = if WORDS == 3 { Level::Three } else { Level::Five };
    const TAIL: [u32; 3] = if WORDS == 3 { [1, 2, 7] } else { [2, 5, 10] };
    // The powers of the smallest root of x⁴ + x + 1.
    const GF16_BASIS: [Self; 4] = if WORDS == 3 {
        [
            Self::new(1, 0),
            Self::new(0x9be5867b_010f771f_ba4ecd56_011d4f32, 0x00000000_00000000_38a7ff61_2d4d5eb6),
            Self::new(0x707b496b_8cde4059_6471a587_da33cc51, 0x00000000_00000000_bae2d695_15346dd0),
            Self::new(0xf9c4fc6e_d351b23f_2e5e4d8d_89cddab6, 0x00000000_00000000_d6a83a56_e8e495c2),
        ]
    } else {
        [
            Self::new(1, 0),
            Self::new(0xe51e79c4_03b84433_bcf4ec08_84fcbf36, 0xf124d64b_72c61db7_f0da0781_7b38a3ba),
            Self::new(0xe51e79c4_03b84432_bcf4ec09_84fdbe03, 0xf124d64b_72c61db7_f0da0781_7b38a3bb),
            Self::new(0x3cd44793_7f790879_fc8046a8_eaa315e8, 0x67dbaeb2_ec4abc7c_2adc5a08_c13f1cfb),
        ]
    };

    #[inline(always)]
    fn vectors(&self) -> &[V128] {
        &self.0
    }

    #[inline(always)]
    fn vectors_mut(&mut self) -> &mut [V128] {
        &mut self.0
    }

    #[inline(always)]
    fn times_x(self, power: u32) -> Self {
        let [low, high] = self.0;
        let (from_low, from_high) = (low.shr64(64 - power), high.shr64(64 - power));
        let (top, into_last) =
            if WORDS == 3 { (from_high, V128::ZERO) } else { (from_high.swap64(), from_high) };
        let wrapped = Self::TAIL.iter().fold(top, |sum, &exponent| sum ^ top.shl64(exponent));
        Self([
            low.shl64(power) ^ wrapped.zip_low64(from_low),
            high.shl64(power) ^ from_low.swap64().zip_low64(into_last),
        ])
    }
}

impl<const WORDS: usize> Mul for Wide<WORDS> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ([a0, a1], [b0, b1]) = (self.0, other.0);
        let ([low0, low1], [high0, high1]) = (product128(a0, b0), product128(a1, b1));
        let [middle0, middle1] = product128(a0 ^ a1, b0 ^ b1);
        let mut product =
            [low0, low1 ^ middle0 ^ low0 ^ high0, high0 ^ middle1 ^ low1 ^ high1, high1].map(V128::words);

        let words = product.as_flattened_mut();
        for low in (0..WORDS).rev() {
            let top = core::mem::take(&mut words[low + WORDS]);
            words[low] ^= top;
            for exponent in Self::TAIL {
                words[low] ^= top << exponent;
                words[low + 1] ^= top >> (64 - exponent);
            }
        }
        Self([V128::from_words(words[0], words[1]), V128::from_words(words[2], words[3])])
    }
}

impl<const WORDS: usize> BitXor for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

impl<const WORDS: usize> BitXorAssign for Wide<WORDS> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}
