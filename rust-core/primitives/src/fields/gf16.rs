//! GF(16) = GF(2)\[x\] / (x⁴ + x + 1).
//!
//! In memory a vector has one element in each byte and is padded with zeros to whole [`V128`]s, its *chunks*.
//! On the wire it has two in each byte, low nibble first.

use crate::secret::Secret;
use crate::simd::V128;

const LOW_NIBBLES: V128 = V128::from_bytes([0x0f; 16]);

/// Entry e of table i is e · xⁱ.
const TIMES_POWER: [V128; 4] = {
    let mut tables = [[0; 16]; 4];
    let mut i = 0;
    while i < 64 {
        tables[i / 16][i % 16] = mul((i % 16) as u8, 1 << (i / 16));
        i += 1;
    }
    let [a, b, c, d] = tables;
    [V128::from_bytes(a), V128::from_bytes(b), V128::from_bytes(c), V128::from_bytes(d)]
};

const INVERSES: V128 = {
    let mut table = [0; 16];
    let mut e = 0;
    while e < 16 {
        table[e] = invert(e as u8);
        e += 1;
    }
    V128::from_bytes(table)
};

/// The product of two public elements.
pub const fn mul(a: u8, b: u8) -> u8 {
    let product = (a * (b & 1)) ^ (a * (b & 2)) ^ (a * (b & 4)) ^ (a * (b & 8));
    (product ^ (product >> 4) ^ (product >> 4 << 1)) & 15
}

/// The inverse of a public element, a¹⁴. Zero gives zero.
pub const fn invert(a: u8) -> u8 {
    let square = mul(a, a);
    let fourth = mul(square, square);
    mul(mul(square, fourth), mul(fourth, fourth))
}

/// The number of chunks in a vector of `length` elements.
pub const fn chunks(length: usize) -> usize {
    length.div_ceil(16)
}

/// The multiples of a scalar that fills every byte of `scalar`. Swizzling them by a chunk scales that chunk.
#[inline(always)]
pub fn multiples(scalar: V128) -> V128 {
    let term = |i: usize| {
        let bit = V128::splat8(1 << i);
        (scalar & bit).eq8(bit) & TIMES_POWER[i]
    };
    term(0) ^ term(1) ^ term(2) ^ term(3)
}

/// The inverse of each element. Zero gives zero.
#[inline(always)]
pub fn invert_each(chunk: V128) -> V128 {
    INVERSES.swizzle(chunk)
}

/// The low nibble of each byte, and the high one.
#[inline(always)]
pub fn split_nibbles(bytes: V128) -> [V128; 2] {
    [bytes & LOW_NIBBLES, bytes.shr64(4) & LOW_NIBBLES]
}

/// Spreads the nibbles of `packed` over the first `2 · packed.len()` bytes of `elements`.
#[inline]
pub fn unpack_into(elements: &mut [u8], packed: &[u8]) {
    let (blocks, rest) = packed.as_chunks::<16>();
    let (whole, tail) = elements[..2 * packed.len()].as_chunks_mut::<32>();
    for (block, elements) in blocks.iter().zip(whole) {
        let [low, high] = split_nibbles(V128::from_bytes(*block));
        elements.copy_from_slice(V128::as_bytes(&[low.zip_low8(high), low.zip_high8(high)]));
    }
    for (byte, pair) in rest.iter().zip(tail.as_chunks_mut().0) {
        *pair = [byte & 15, byte >> 4];
    }
}

/// The nibbles of `packed`, one in each byte.
pub fn unpack(packed: &[u8]) -> Secret<u8> {
    let mut elements = Secret::zeroed(2 * packed.len());
    unpack_into(&mut elements, packed);
    elements
}

/// Vectors of an even `length`, from their packed bytes one after another.
pub fn unpack_vectors(packed: &[u8], length: usize) -> Secret<V128> {
    let mut vectors = Secret::zeroed(packed.len() / (length / 2) * chunks(length));
    for (vector, packed) in vectors.chunks_exact_mut(chunks(length)).zip(packed.chunks_exact(length / 2)) {
        unpack_into(V128::as_bytes_mut(vector), packed);
    }
    vectors
}

/// Two elements in each byte. An odd count is padded with a zero.
pub fn pack(elements: &[u8]) -> Secret<u8> {
    Secret::from_fn(elements.len().div_ceil(2), |i| {
        elements[2 * i] | elements.get(2 * i + 1).unwrap_or(&0) << 4
    })
}
