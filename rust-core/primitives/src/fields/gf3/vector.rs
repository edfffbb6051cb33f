//! Vectors of trits of any length, and their encoding of five trits to a byte.

use core::ops::{AddAssign, SubAssign};

use super::{Trits, add_words};
use crate::codec::bits;
use crate::secret::{Public, Secret, declassify_is_zero};
use crate::simd::V128;

/// A vector over GF(3). It is wiped when dropped.
pub struct TritVector {
    /// Places past `length` are zero.
    words: Secret<V128>,
    length: usize,
}

impl TritVector {
    /// All zeros.
    pub fn zeroed(length: usize) -> Self {
        Self { words: Secret::zeroed(length.div_ceil(64)), length }
    }

    /// The first `length` trits of the words that `word` gives by position: ones low, twos high.
    #[inline]
    pub fn from_words(length: usize, word: impl FnMut(usize) -> V128) -> Self {
        let mut words = Secret::from_fn(length.div_ceil(64), word);
        if let Some(last) = words.last_mut() {
            *last = *last & V128::splat64(u64::MAX >> (length.wrapping_neg() % 64));
        }
        Self { words, length }
    }

    /// The trits, each below 3, that `trit` gives by position.
    #[inline]
    pub fn from_fn(length: usize, mut trit: impl FnMut(usize) -> u8) -> Self {
        Self::from_words(length, |index| {
            let (mut ones, mut twos) = (0, 0);
            for place in 0..64.min(length - 64 * index) {
                let trit = u64::from(trit(64 * index + place));
                ones |= (trit & 1) << place;
                twos |= (trit >> 1) << place;
            }
            V128::from_words(ones, twos)
        })
    }

    /// The first `length` bits of `bytes`, as zeros and ones.
    pub fn from_bits(length: usize, bytes: &[u8]) -> Self {
        Self::from_words(length, |index| V128::from_words(bits::word(bytes, index), 0))
    }

    /// The first `length` trits of one block.
    pub fn from_block(length: usize, block: Trits) -> Self {
        Self::from_words(length, |index| {
            [block.ones.zip_low64(block.twos), block.ones.zip_high64(block.twos)][index]
        })
    }

    /// The vectors one after another.
    pub fn concat(parts: &[&Self]) -> Self {
        let mut whole = Self::zeroed(parts.iter().map(|part| part.length).sum());
        let mut start = 0;
        for part in parts {
            for (index, &word) in part.words.iter().enumerate() {
                whole.place(start + 64 * index, word);
            }
            start += part.length;
        }
        whole
    }

    /// Writes a word over places that are still zero.
    fn place(&mut self, start: usize, word: V128) {
        let shift = (start % 64) as u32;
        self.words[start / 64] ^= word.shl64(shift);
        if let Some(next) = self.words.get_mut(start / 64 + 1) {
            *next ^= word.shr64(63 - shift).shr64(1);
        }
    }

    /// The number of trits.
    pub fn length(&self) -> usize {
        self.length
    }

    /// A word of 64 trits. The vector is taken to go on with zeros.
    #[inline(always)]
    pub fn word(&self, index: usize) -> V128 {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// The 64 trits from any place on.
    #[inline(always)]
    pub fn word_at(&self, start: usize) -> V128 {
        let shift = (start % 64) as u32;
        self.word(start / 64).shr64(shift) | self.word(start / 64 + 1).shl64(63 - shift).shl64(1)
    }

    /// Words 2 · `index` and the next.
    #[inline(always)]
    pub fn block(&self, index: usize) -> Trits {
        let (low, high) = (self.word(2 * index), self.word(2 * index + 1));
        Trits { ones: low.zip_low64(high), twos: low.zip_high64(high) }
    }

    /// The `length` trits from `start` on.
    pub fn slice(&self, start: usize, length: usize) -> Self {
        Self::from_words(length, |index| self.word_at(start + 64 * index))
    }

    /// The sum of all trits.
    pub fn sum(&self) -> u8 {
        (0..self.length.div_ceil(128)).fold(Trits::default(), |sum, index| sum + self.block(index)).sum()
    }

    /// Negates every trit.
    pub fn negate(&mut self) {
        self.words.iter_mut().for_each(|word| *word = word.swap64());
    }

    /// Negates the trits whose bit is set in `bytes`.
    pub fn negate_where(&mut self, bytes: &[u8]) {
        for (index, word) in self.words.iter_mut().enumerate() {
            *word ^= (*word ^ word.swap64()) & V128::splat64(bits::word(bytes, index));
        }
    }

    /// Clears the trits whose bit is not set in `bytes`.
    pub fn keep_where(&mut self, bytes: &[u8]) {
        for (index, word) in self.words.iter_mut().enumerate() {
            *word = *word & V128::splat64(bits::word(bytes, index));
        }
    }

    /// The bytes that `length` trits are packed in.
    pub const fn packed_bytes(length: usize) -> usize {
        length.div_ceil(5)
    }

    /// Appends the trits, five to a byte, as base-3 digits from the least significant.
    pub fn pack_into(&self, bytes: &mut Vec<u8>) {
        const VALUES: V128 = V128::from_bytes([0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40]);
        let count = Self::packed_bytes(self.length);
        for start in (0..count).step_by(8) {
            // Forty trits move apart in three steps, until each five have a byte in both planes.
            let spread = |word: V128, low: u64, bits: u32, shift: u32| {
                (word & V128::splat64(low)) | (word & V128::splat64(low << bits)).shl64(shift)
            };
            let word = spread(self.word_at(5 * start), 0x000f_ffff, 20, 12);
            let word = spread(spread(word, 0x0000_03ff_0000_03ff, 10, 6), 0x001f_001f_001f_001f, 5, 3);
            let [ones, twos] = VALUES.swizzle(word & V128::splat8(15)).words();
            let [fifth_one, fifth_two] = (word.shr64(4) & V128::splat8(1)).words();
            let packed = (ones + 2 * twos + 81 * (fifth_one + 2 * fifth_two)).to_le_bytes();
            bytes.extend_from_slice(&packed[..8.min(count - start)]);
        }
    }

    /// Reads packed trits. It refuses a wrong length, a byte past 242 and padding that is not zero.
    ///
    /// Only that verdict is revealed: which member of a ring has loaded its own public key is a secret.
    pub fn unpack(length: usize, bytes: &[u8]) -> Option<Self> {
        if bytes.len() != Self::packed_bytes(length) {
            return None;
        }
        let mut vector = Self::zeroed(length);
        let mut excess = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            let (mut rest, mut ones, mut twos) = (u64::from(byte), 0, 0);
            for place in 0..5.min(length - 5 * index) {
                let third = (rest * 171) >> 9;
                ones |= ((rest - 3 * third) & 1) << place;
                twos |= ((rest - 3 * third) >> 1) << place;
                rest = third;
            }
            excess |= rest;
            vector.place(5 * index, V128::from_words(ones, twos));
        }
        declassify_is_zero(excess, Public::Comparison).then_some(vector)
    }

    fn add_each(&mut self, other: &Self, sign: impl Fn(V128) -> V128) {
        assert!(other.length <= self.length);
        for (word, &other) in self.words.iter_mut().zip(other.words.iter()) {
            *word = add_words(*word, sign(other));
        }
    }
}

/// A shorter vector is added to the start.
impl AddAssign<&Self> for TritVector {
    fn add_assign(&mut self, other: &Self) {
        self.add_each(other, |word| word);
    }
}

/// A shorter vector is taken from the start.
impl SubAssign<&Self> for TritVector {
    fn sub_assign(&mut self, other: &Self) {
        self.add_each(other, V128::swap64);
    }
}
