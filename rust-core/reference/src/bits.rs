//! Bit strings in bytes. Bit i is bit i mod 8 of byte ⌊i / 8⌋.

use std::array::from_fn;
use std::sync::LazyLock;

/// Bit `index`.
pub fn get(bytes: &[u8], index: usize) -> bool {
    (bytes[index / 8] >> (index % 8)) & 1 == 1
}

/// Adds one to bit `index`.
pub fn flip(bytes: &mut [u8], index: usize) {
    bytes[index / 8] ^= 1 << (index % 8);
}

/// Every bit.
pub fn unpack(bytes: &[u8]) -> Vec<bool> {
    (0..8 * bytes.len()).map(|index| get(bytes, index)).collect()
}

/// Every bit, as a byte that is 0 or 1.
pub fn spread(bytes: &[u8]) -> Vec<u8> {
    static SPREAD: LazyLock<[[u8; 8]; 256]> =
        LazyLock::new(|| from_fn(|byte| from_fn(|bit| (byte >> bit & 1) as u8)));
    let table = &*SPREAD;
    bytes.iter().map(|&byte| table[usize::from(byte)]).collect::<Vec<_>>().into_flattened()
}

/// The bits, padded with zeros to whole bytes.
pub fn pack(bits: &[bool]) -> Vec<u8> {
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect()
}

/// The sum of two strings of one length.
pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    assert_eq!(a.len(), b.len(), "strings of different lengths");
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

/// A copy of `bytes` with these bits flipped.
pub fn flipped(bytes: &[u8], positions: &[usize]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    positions.iter().for_each(|&position| flip(&mut bytes, position));
    bytes
}
