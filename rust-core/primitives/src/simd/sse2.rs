//! The x86-64 backend, in SSE2. What only some processors have is in [`x86`](super::x86).
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Backend, portable};

pub type Vector = __m128i;

#[inline(always)]
pub const fn from_bytes(bytes: [u8; 16]) -> Vector {
    // SAFETY: any sixteen bytes are a vector.
    unsafe { transmute(bytes) }
}

#[inline(always)]
pub const fn from_words(low: u64, high: u64) -> Vector {
    // SAFETY: as above.
    unsafe { transmute([low, high]) }
}

#[inline(always)]
pub fn words(a: Vector) -> [u64; 2] {
    // SAFETY: any vector is two words.
    unsafe { transmute(a) }
}

macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) $value:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($($argument: $type),*) -> Vector {
            // SAFETY: these instructions touch no memory, and every processor of this architecture has them.
            unsafe { $value }
        }
    )*};
}

operations! {
    splat8(byte: u8) _mm_set1_epi8(byte as i8);
    shl64(a: Vector, count: u32) _mm_sll_epi64(a, _mm_cvtsi32_si128(count as i32));
    shr64(a: Vector, count: u32) _mm_srl_epi64(a, _mm_cvtsi32_si128(count as i32));
    swap64(a: Vector) _mm_shuffle_epi32::<0b01_00_11_10>(a);
    xor(a: Vector, b: Vector) _mm_xor_si128(a, b);
    and(a: Vector, b: Vector) _mm_and_si128(a, b);
    or(a: Vector, b: Vector) _mm_or_si128(a, b);
    and_not(a: Vector, b: Vector) _mm_andnot_si128(b, a);
    add64(a: Vector, b: Vector) _mm_add_epi64(a, b);
    add8(a: Vector, b: Vector) _mm_add_epi8(a, b);
    min8(a: Vector, b: Vector) _mm_min_epu8(a, b);
    eq8(a: Vector, b: Vector) _mm_cmpeq_epi8(a, b);
    zip_low64(a: Vector, b: Vector) _mm_unpacklo_epi64(a, b);
    zip_high64(a: Vector, b: Vector) _mm_unpackhi_epi64(a, b);
    zip_low8(a: Vector, b: Vector) _mm_unpacklo_epi8(a, b);
    zip_high8(a: Vector, b: Vector) _mm_unpackhi_epi8(a, b);
    widening_mul_low32(a: Vector, b: Vector) _mm_mul_epu32(_mm_unpacklo_epi32(a, a), _mm_unpacklo_epi32(b, b));
    widening_mul_high32(a: Vector, b: Vector) _mm_mul_epu32(_mm_unpackhi_epi32(a, a), _mm_unpackhi_epi32(b, b));
}

/// SSE2 has no lookup. Inside a [`Kernel`](super::Kernel) this is one instruction and a test, and elsewhere a call.
#[inline(always)]
pub fn swizzle(table: Vector, indices: Vector) -> Vector {
    if Backend::current() == Backend::Portable {
        return plain_swizzle(table, indices);
    }
    // SAFETY: both other backends of x86-64 have SSSE3. The sum sets the top bit of an index past 15, which gives zero.
    unsafe { _mm_shuffle_epi8(table, _mm_adds_epu8(indices, splat8(0x70))) }
}

#[inline(never)]
fn plain_swizzle(table: Vector, indices: Vector) -> Vector {
    let [low, high] = portable::swizzle(words(table), words(indices));
    from_words(low, high)
}
