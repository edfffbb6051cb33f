//! Bit strings and words in bytes. Bit i is bit i mod 8 of byte ⌊i / 8⌋.

use core::ops::Range;

use crate::secret::Secret;

/// A `range` of bits, one in each byte.
pub fn spread(bytes: &[u8], range: Range<usize>) -> Secret<u8> {
    Secret::from_fn(range.len(), |i| bytes[(range.start + i) / 8] >> ((range.start + i) % 8) & 1)
}

/// The inverse of [`spread`]. Zeros fill the last byte.
pub fn pack(bits: &[u8]) -> Secret<u8> {
    Secret::from_fn(bits.len().div_ceil(8), |byte| {
        bits[8 * byte..].iter().take(8).rev().fold(0, |packed, bit| packed << 1 | bit)
    })
}

/// The `count` bits from `start` on, as a number.
pub fn read(bytes: &[u8], start: usize, count: usize) -> usize {
    (0..count).fold(0, |value, i| value | usize::from(bytes[(start + i) / 8] >> ((start + i) % 8) & 1) << i)
}

/// Whether every bit from `start` on is zero. The bytes are public.
pub fn is_zero_from(bytes: &[u8], start: usize) -> bool {
    (start..8 * bytes.len()).all(|bit| read(bytes, bit, 1) == 0)
}

/// Clears the bits past the first `count`, in the fewest bytes that hold that many.
pub fn clear_padding(bytes: &mut [u8], count: usize) {
    if let Some(last) = bytes.last_mut() {
        *last &= 0xff >> (count.wrapping_neg() % 8);
    }
}

/// Word `index` of `bytes`, which are taken to go on with zeros.
#[inline]
pub fn word(bytes: &[u8], index: usize) -> u64 {
    let rest = bytes.get(8 * index..).unwrap_or_default();
    match rest.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Fills `bytes` from the words that `word` gives by position. The last may be cut short.
#[inline]
pub fn write_words(bytes: &mut [u8], word: impl Fn(usize) -> u64) {
    let (whole, rest) = bytes.as_chunks_mut();
    for (index, chunk) in whole.iter_mut().enumerate() {
        *chunk = word(index).to_le_bytes();
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&word(whole.len()).to_le_bytes()[..rest.len()]);
    }
}
