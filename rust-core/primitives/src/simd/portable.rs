//! The backend for every other target. Like the instructions that it stands for, it runs in constant time.

use core::array::from_fn;

#[cfg(target_endian = "big")]
compile_error!("pqveil reads vectors as little-endian bytes");

pub type Vector = [u64; 2];

#[inline(always)]
pub const fn from_bytes(bytes: [u8; 16]) -> Vector {
    let whole = u128::from_le_bytes(bytes);
    [whole as u64, (whole >> 64) as u64]
}

#[inline(always)]
fn bytes(a: Vector) -> [u8; 16] {
    (u128::from(a[0]) | u128::from(a[1]) << 64).to_le_bytes()
}

#[inline(always)]
fn bytewise(a: Vector, b: Vector, operation: impl Fn(u8, u8) -> u8) -> Vector {
    let (a, b) = (bytes(a), bytes(b));
    from_bytes(from_fn(|i| operation(a[i], b[i])))
}

#[inline(always)]
pub const fn from_words(low: u64, high: u64) -> Vector {
    [low, high]
}

#[inline(always)]
pub fn words(a: Vector) -> [u64; 2] {
    a
}

#[inline(always)]
pub fn splat8(byte: u8) -> Vector {
    [u64::from(byte) * 0x0101_0101_0101_0101; 2]
}

macro_rules! wordwise {
    ($($name:ident |$a:ident, $b:ident| $word:expr;)*) => {$(
        #[inline(always)]
        pub fn $name(a: Vector, b: Vector) -> Vector {
            let word = |$a: u64, $b: u64| $word;
            [word(a[0], b[0]), word(a[1], b[1])]
        }
    )*};
}

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

wordwise! {
    xor |a, b| a ^ b;
    and |a, b| a & b;
    or |a, b| a | b;
    and_not |a, b| a & !b;
    add64 |a, b| a.wrapping_add(b);
    add8 |a, b| ((a & !HIGH_BITS) + (b & !HIGH_BITS)) ^ ((a ^ b) & HIGH_BITS);
    eq8 |a, b| (((((a ^ b) & !HIGH_BITS) + !HIGH_BITS) | (a ^ b)) & HIGH_BITS ^ HIGH_BITS) / 0x80 * 0xff;
}

#[inline(always)]
pub fn shl64(a: Vector, count: u32) -> Vector {
    [a[0] << count, a[1] << count]
}

#[inline(always)]
pub fn shr64(a: Vector, count: u32) -> Vector {
    [a[0] >> count, a[1] >> count]
}

#[inline(always)]
pub fn swap64(a: Vector) -> Vector {
    [a[1], a[0]]
}

#[inline(always)]
pub fn min8(a: Vector, b: Vector) -> Vector {
    bytewise(a, b, |a, b| b ^ ((a ^ b) & ((i16::from(a) - i16::from(b)) >> 8) as u8))
}

#[inline]
pub fn swizzle(table: Vector, indices: Vector) -> Vector {
    let mut found = [0; 2];
    for (index, entry) in (0..).zip(bytes(table)) {
        found = or(found, and(eq8(indices, splat8(index)), splat8(entry)));
    }
    found
}

#[inline(always)]
pub fn zip_low64(a: Vector, b: Vector) -> Vector {
    [a[0], b[0]]
}

#[inline(always)]
pub fn zip_high64(a: Vector, b: Vector) -> Vector {
    [a[1], b[1]]
}

#[inline(always)]
pub fn zip_low8(a: Vector, b: Vector) -> Vector {
    let both = [bytes(a), bytes(b)];
    from_bytes(from_fn(|i| both[i % 2][i / 2]))
}

#[inline(always)]
pub fn zip_high8(a: Vector, b: Vector) -> Vector {
    zip_low8(swap64(a), swap64(b))
}

#[inline(always)]
pub fn widening_mul_low32(a: Vector, b: Vector) -> Vector {
    [(a[0] & 0xffff_ffff) * (b[0] & 0xffff_ffff), (a[0] >> 32) * (b[0] >> 32)]
}

#[inline(always)]
pub fn widening_mul_high32(a: Vector, b: Vector) -> Vector {
    widening_mul_low32(swap64(a), swap64(b))
}
