//! AES's S-box in 32 AND gates. XOR is free, so no effort goes into saving it.
//!
//! The byte moves to a tower of quadratic extensions in normal bases (after Canright), where an inverse is three
//! products and an inverse in GF(16): 3 · 9 + 5 gates.

use core::array::from_fn;

use pqveil_primitives::simd::V128;

/// An AND gate on two wires.
pub type And<'a> = dyn FnMut(V128, V128) -> V128 + 'a;

/// Binary matrices, with one row in each byte: into the tower; out of it and through the affine map's linear
/// part; and the square in GF(16) times the constant of the last extension.
const INTO_TOWER: [u8; 8] = [0x69, 0x07, 0x57, 0x81, 0xb9, 0xa5, 0x59, 0x5d];
const OUT_OF_TOWER: [u8; 8] = [0xe6, 0x92, 0xba, 0x4c, 0xf2, 0x05, 0x77, 0xa0];
const SCALED_SQUARE: [u8; 4] = [0x1, 0x3, 0xf, 0xa];
const AFFINE_CONSTANT: u8 = 0x63;

#[inline(always)]
fn linear<const N: usize>(rows: [u8; N], bits: [V128; N]) -> [V128; N] {
    rows.map(|row| (0..N).filter(|i| row >> i & 1 == 1).fold(V128::ZERO, |sum, i| sum ^ bits[i]))
}

fn mul4([a0, a1]: [V128; 2], [b0, b1]: [V128; 2], and: &mut And) -> [V128; 2] {
    let both = and(a0 ^ a1, b0 ^ b1);
    [and(a0, b0) ^ both, and(a1, b1) ^ both]
}

fn mul16([a0, a1, a2, a3]: [V128; 4], [b0, b1, b2, b3]: [V128; 4], and: &mut And) -> [V128; 4] {
    let [p0, p1] = mul4([a0 ^ a2, a1 ^ a3], [b0 ^ b2, b1 ^ b3], and);
    let [low0, low1] = mul4([a0, a1], [b0, b1], and);
    let [high0, high1] = mul4([a2, a3], [b2, b3], and);
    [low0 ^ p1, low1 ^ p0 ^ p1, high0 ^ p1, high1 ^ p0 ^ p1]
}

/// The five-gate inverse that Boyar and Peralta found.
fn invert16([x0, x1, x2, x3]: [V128; 4], and: &mut And) -> [V128; 4] {
    let first = and(x0, x2);
    let y3 = x1 ^ and(x0 ^ x1, x3 ^ first);
    let y1 = x3 ^ and(x1 ^ first, x2 ^ x3);
    let fourth = and(x3, x3 ^ first ^ y1);
    [fourth ^ x2 ^ y1, y1, and(y3, x3 ^ first ^ fourth) ^ x0 ^ x1, y3]
}

/// The S-box on eight wires, lowest bit first. Adding `one` to a wire negates it.
pub fn substitute(byte: [V128; 8], one: V128, and: &mut And) -> [V128; 8] {
    let tower = linear(INTO_TOWER, byte);
    let (low, high) = (from_fn(|i| tower[i]), from_fn(|i| tower[4 + i]));
    let (product, square) = (mul16(low, high, and), linear(SCALED_SQUARE, from_fn(|i| low[i] ^ high[i])));
    let inverse_norm = invert16(from_fn(|i| product[i] ^ square[i]), and);
    let halves = [mul16(inverse_norm, high, and), mul16(inverse_norm, low, and)];
    let output = linear(OUT_OF_TOWER, from_fn(|i| halves[i / 4][i % 4]));
    from_fn(|i| if AFFINE_CONSTANT >> i & 1 == 1 { output[i] ^ one } else { output[i] })
}
