//! The SIMD128 backend.

use core::arch::wasm32::*;
pub use core::arch::wasm32::{
    i8x16_swizzle as swizzle, u8x16_add as add8, u8x16_eq as eq8, u8x16_min as min8, u8x16_splat as splat8,
    u64x2 as from_words, u64x2_add as add64, u64x2_extmul_high_u32x4 as widening_mul_high32,
    u64x2_extmul_low_u32x4 as widening_mul_low32, u64x2_shl as shl64, u64x2_shr as shr64, v128 as Vector,
    v128_and as and, v128_andnot as and_not, v128_or as or, v128_xor as xor,
};

#[inline(always)]
#[allow(unsafe_code)]
pub const fn from_bytes(bytes: [u8; 16]) -> Vector {
    // SAFETY: any sixteen bytes are a `v128`.
    unsafe { core::mem::transmute(bytes) }
}

#[inline(always)]
pub fn words(a: Vector) -> [u64; 2] {
    [u64x2_extract_lane::<0>(a), u64x2_extract_lane::<1>(a)]
}

#[inline(always)]
pub fn swap64(a: Vector) -> Vector {
    u64x2_shuffle::<1, 0>(a, a)
}

#[inline(always)]
pub fn zip_low64(a: Vector, b: Vector) -> Vector {
    u64x2_shuffle::<0, 2>(a, b)
}

#[inline(always)]
pub fn zip_high64(a: Vector, b: Vector) -> Vector {
    u64x2_shuffle::<1, 3>(a, b)
}

#[inline(always)]
pub fn zip_low8(a: Vector, b: Vector) -> Vector {
    u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)
}

#[inline(always)]
pub fn zip_high8(a: Vector, b: Vector) -> Vector {
    u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b)
}
