//! Carry-less products. WebAssembly has no instruction for them, so there they come from integer ones.

use core::array::from_fn;

use crate::simd::{V128, carryless_product};

const EVERY_FOURTH_BIT: u64 = 0x1111_1111_1111_1111;

/// Carry-less 32 × 32-bit products, of the lanes that `multiply` reads.
///
/// Each factor is split in four, so that its bits stand four apart. At most eight of them meet in one place of
/// an integer product, so no carry reaches the next place that is kept.
#[inline(always)]
fn products32(a: V128, b: V128, multiply: impl Fn(V128, V128) -> V128) -> V128 {
    let class = |i: usize| V128::splat64(EVERY_FOURTH_BIT << i);
    let a: [V128; 4] = from_fn(|i| a & class(i));
    let b: [V128; 4] = from_fn(|i| b & class(i));
    let places = |k: usize| {
        let term = |i: usize| multiply(a[i], b[(k + 4 - i) % 4]);
        (term(0) ^ term(1) ^ term(2) ^ term(3)) & class(k)
    };
    places(0) | places(1) | places(2) | places(3)
}

/// The low and the high word of each lane's carry-less 64 × 64-bit product, by Karatsuba.
#[inline(always)]
fn products64(a: V128, b: V128) -> [V128; 2] {
    // Both low halves, then both high halves.
    const HALVES: V128 = V128::from_bytes([0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15]);
    let (a, b) = (a.swizzle(HALVES), b.swizzle(HALVES));
    let low = products32(a, b, V128::widening_mul_low32);
    let high = products32(a, b, V128::widening_mul_high32);
    let middle = products32(a ^ a.swap64(), b ^ b.swap64(), V128::widening_mul_low32) ^ low ^ high;
    [low ^ middle.shl64(32), high ^ middle.shr64(32)]
}

/// The low and the high half of the carry-less product of two whole vectors.
#[inline(always)]
pub fn product128(a: V128, b: V128) -> [V128; 2] {
    carryless_product(a, b).unwrap_or_else(|| from_integer_products(a, b))
}

#[cfg_attr(not(target_arch = "wasm32"), inline(never))]
fn from_integer_products(a: V128, b: V128) -> [V128; 2] {
    let [straight_low, straight_high] = products64(a, b);
    let [crossed_low, crossed_high] = products64(a, b.swap64());
    let middle = crossed_low.zip_low64(crossed_high) ^ crossed_low.zip_high64(crossed_high);
    [
        straight_low.zip_low64(straight_high) ^ V128::ZERO.zip_low64(middle),
        straight_low.zip_high64(straight_high) ^ middle.zip_high64(V128::ZERO),
    ]
}
