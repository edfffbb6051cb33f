//! What only some x86-64 processors have: vectors of four or eight words, and carry-less products.
//!
//! The wide types are private, so they are only ever made inside [`with_avx2`] and [`with_avx512`].
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::BitXor;

use super::{Kernel, V128, Wide};
use crate::symmetric::Lane;

macro_rules! wide {
    ($name:ident($vector:ty; $pairs:literal): $xor:ident, $and_not:ident, $or:ident, $left:ident, $right:ident) => {
        #[derive(Clone, Copy)]
        struct $name($vector);

        impl Default for $name {
            #[inline(always)]
            fn default() -> Self {
                Self::splat(0)
            }
        }

        impl BitXor for $name {
            type Output = Self;

            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                // SAFETY: here and below, a value of this type exists only where the processor has its instructions.
                Self(unsafe { $xor(self.0, other.0) })
            }
        }

        impl Lane for $name {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self(unsafe { transmute::<[u64; 2 * $pairs], $vector>([word; 2 * $pairs]) })
            }

            // For AVX-512 the compiler makes one instruction of this, and merges the others in threes.
            #[inline(always)]
            fn rotate(self, count: u32) -> Self {
                let [left, right] = [Self::splat(count.into()).0, Self::splat((64 - count).into()).0];
                Self(unsafe { $or($left(self.0, left), $right(self.0, right)) })
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                Self(unsafe { $and_not(other.0, self.0) })
            }
        }

        impl Wide for $name {
            const PAIRS: usize = $pairs;

            #[inline(always)]
            fn gather(pair: impl Fn(usize) -> V128) -> Self {
                Self(unsafe { transmute::<[V128; $pairs], $vector>(core::array::from_fn(pair)) })
            }

            #[inline(always)]
            fn pair(self, index: usize) -> V128 {
                (unsafe { transmute::<$vector, [V128; $pairs]>(self.0) })[index]
            }
        }
    };
}

wide!(Four(__m256i; 2): _mm256_xor_si256, _mm256_andnot_si256, _mm256_or_si256, _mm256_sllv_epi64, _mm256_srlv_epi64);
wide!(Eight(__m512i; 4): _mm512_xor_si512, _mm512_andnot_si512, _mm512_or_si512, _mm512_sllv_epi64, _mm512_srlv_epi64);

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("pclmulqdq")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx2,pclmulqdq")]
pub fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Four>()
}

#[target_feature(enable = "avx2,pclmulqdq,avx512f,avx512vl")]
pub fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Eight>()
}

/// The carry-less products of low and low, low and high, high and low, and high and high words.
#[inline]
#[target_feature(enable = "pclmulqdq")]
pub fn word_products(a: __m128i, b: __m128i) -> [__m128i; 4] {
    [
        _mm_clmulepi64_si128::<0x00>(a, b),
        _mm_clmulepi64_si128::<0x10>(a, b),
        _mm_clmulepi64_si128::<0x01>(a, b),
        _mm_clmulepi64_si128::<0x11>(a, b),
    ]
}
