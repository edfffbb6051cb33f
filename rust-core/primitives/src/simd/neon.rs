//! The AArch64 backend, in NEON.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::mem::transmute;

#[cfg(target_endian = "big")]
compile_error!("pqveil reads vectors as little-endian bytes");

pub type Vector = uint64x2_t;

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

macro_rules! bytewise {
    ($operation:ident($a:ident, $b:ident)) => {
        vreinterpretq_u64_u8($operation(vreinterpretq_u8_u64($a), vreinterpretq_u8_u64($b)))
    };
}

operations! {
    splat8(byte: u8) vreinterpretq_u64_u8(vdupq_n_u8(byte));
    shl64(a: Vector, count: u32) vshlq_u64(a, vdupq_n_s64(count.into()));
    shr64(a: Vector, count: u32) vshlq_u64(a, vdupq_n_s64(-i64::from(count)));
    swap64(a: Vector) vextq_u64::<1>(a, a);
    xor(a: Vector, b: Vector) veorq_u64(a, b);
    and(a: Vector, b: Vector) vandq_u64(a, b);
    or(a: Vector, b: Vector) vorrq_u64(a, b);
    and_not(a: Vector, b: Vector) vbicq_u64(a, b);
    add64(a: Vector, b: Vector) vaddq_u64(a, b);
    add8(a: Vector, b: Vector) bytewise!(vaddq_u8(a, b));
    min8(a: Vector, b: Vector) bytewise!(vminq_u8(a, b));
    eq8(a: Vector, b: Vector) bytewise!(vceqq_u8(a, b));
    swizzle(a: Vector, b: Vector) bytewise!(vqtbl1q_u8(a, b));
    zip_low64(a: Vector, b: Vector) vzip1q_u64(a, b);
    zip_high64(a: Vector, b: Vector) vzip2q_u64(a, b);
    zip_low8(a: Vector, b: Vector) bytewise!(vzip1q_u8(a, b));
    zip_high8(a: Vector, b: Vector) bytewise!(vzip2q_u8(a, b));
    widening_mul_low32(a: Vector, b: Vector)
        vmull_u32(vget_low_u32(vreinterpretq_u32_u64(a)), vget_low_u32(vreinterpretq_u32_u64(b)));
    widening_mul_high32(a: Vector, b: Vector) vmull_high_u32(vreinterpretq_u32_u64(a), vreinterpretq_u32_u64(b));
}

/// The carry-less products of low and low, low and high, high and low, and high and high words.
#[target_feature(enable = "aes")]
pub fn word_products(a: Vector, b: Vector) -> [Vector; 4] {
    let ([a0, a1], [b0, b1]) = (words(a), words(b));
    crate::unrolled!(I in [0 1 2 3] => vreinterpretq_u64_p128(vmull_p64([a0, a1][I / 2], [b0, b1][I % 2])))
}
