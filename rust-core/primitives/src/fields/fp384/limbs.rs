//! Carries, products and reduction, on the limbs of an element.
//!
//! WebAssembly has no carry flag and no 128-bit product, so an element is fourteen limbs of 28 bits, whose products add
//! up in 64 bits. Reduction uses 2³⁸⁴ ≡ 33375·2¹²⁸ − 1.

use super::Fp384;

pub const LIMBS: usize = 14;
pub const LIMB_BITS: usize = 28;
pub const MASK: i64 = (1 << LIMB_BITS) - 1;
/// The bits of 384 that fall in the last limb.
pub const TOP_BITS: usize = 20;
/// 2²⁵⁶ − g.
pub const GAP: i64 = 33375;

macro_rules! each_limb {
    ($index:ident => $value:expr) => {
        crate::unrolled!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13] => $value)
    };
}

macro_rules! each_column {
    ($index:ident => $value:expr) => {
        crate::unrolled!(
            $index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27] => $value
        )
    };
}

pub(super) use {each_column, each_limb};

/// Leaves 28 bits in every limb but the last.
#[inline(always)]
pub fn carry(limbs: &mut [i64]) {
    for at in 1..limbs.len() {
        limbs[at] += limbs[at - 1] >> LIMB_BITS;
        limbs[at - 1] &= MASK;
    }
}

#[inline(always)]
pub fn subtract_moduli(limbs: &mut [i64; LIMBS], multiple: i64) {
    limbs[13] -= multiple << TOP_BITS;
    limbs[4] += multiple * (GAP << 16);
    limbs[0] -= multiple;
}

/// The element with these signed limbs, of which the last must be below 2⁵⁰ in size.
#[inline(always)]
pub fn settle(mut limbs: [i64; LIMBS]) -> Fp384 {
    carry(&mut limbs[12..]);
    // One p is left in, which outweighs whatever the lower limbs lack.
    let multiple = (limbs[13] >> TOP_BITS) - 1;
    subtract_moduli(&mut limbs, multiple);
    carry(&mut limbs);
    Fp384(each_limb!(I => limbs[I] as u32))
}

#[inline(always)]
pub fn reduce(mut columns: [i64; 2 * LIMBS]) -> Fp384 {
    carry(&mut columns[13..]);
    // From the top down, with 2³⁹² ≡ 33375·2¹³⁶ − 2⁸. Bit 136 is four bits short of limb 5.
    each_limb!(I => {
        let (at, high) = (13 - I, columns[27 - I]);
        let scaled = high * GAP;
        columns[at + 5] += scaled >> 4;
        columns[at + 4] += (scaled & 15) << 24;
        columns[at] -= high << 8;
    });
    settle(each_limb!(I => columns[I]))
}

/// Column `K` of a product.
#[inline(always)]
pub fn column<const K: usize>(a: &[i64; LIMBS], b: &[i64; LIMBS]) -> i64 {
    (K.saturating_sub(13)..LIMBS.min(K + 1)).map(|at| a[at] * b[K - at]).sum()
}

/// Column `K` of a square, in which most products occur twice.
#[inline(always)]
pub fn square_column<const K: usize>(a: &[i64; LIMBS]) -> i64 {
    let pairs: i64 = (K.saturating_sub(13)..K.div_ceil(2)).map(|at| a[at] * a[K - at]).sum();
    2 * pairs + if K.is_multiple_of(2) { a[K / 2] * a[K / 2] } else { 0 }
}
