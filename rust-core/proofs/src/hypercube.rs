//! Sums a repetition's shares along each bit of the leaf's number, at two additions a share.
//!
//! A running sum of the shares is kept. Wherever a block of 2ʲ pairs ends, and no larger one, it is added to
//! bucket j. The blocks with bit j set are then the larger buckets less bucket j.
//!
//! This is the folding behind the hypercube technique of MPC-in-the-head, and equally behind the small VOLEs of
//! [`vole`](crate::vole).

use pqveil_primitives::secret::{Secret, wipe};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairOutput;

/// One word of the shares of two neighbouring leaves, in some abelian group. `default()` is zero.
pub trait SharePair: Copy + Default {
    /// Adds to each leaf the share that `other` has for it.
    fn plus(self, other: Self) -> Self;
    /// Subtracts likewise.
    fn minus(self, other: Self) -> Self;
    /// The two leaves exchanged.
    fn swapped(self) -> Self;
}

impl SharePair for V128 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        self.swap64()
    }
}

/// The sums of one repetition, while its leaves go by.
pub struct Hypercube<T: SharePair> {
    running: Secret<T>,
    buckets: Secret<T>,
}

/// A repetition's finished sums. Each is in the even leaf's place; the other place is meaningless.
pub struct Sums<T: SharePair> {
    words: Secret<T>,
    width: usize,
}

impl<T: SharePair> Hypercube<T> {
    /// Room for 2^`depth` shares of `width` words.
    pub fn new(depth: usize, width: usize) -> Self {
        Self { running: Secret::zeroed(width), buckets: Secret::zeroed(depth * width) }
    }

    /// Adds the words from `offset` on of a pair's shares. Pairs come in order, and each gives every word.
    #[inline]
    pub fn add(&mut self, pair: usize, offset: usize, shares: &[T]) {
        let bucket = &mut self.buckets[pair.trailing_ones() as usize * self.running.len() + offset..];
        for ((running, bucket), &share) in self.running[offset..].iter_mut().zip(bucket).zip(shares) {
            *running = running.plus(share);
            *bucket = bucket.plus(*running);
        }
    }

    /// Gives the sums, and starts afresh for the next repetition.
    pub fn finish(&mut self) -> Sums<T> {
        let width = self.running.len();
        let depth = self.buckets.len() / width;
        let both_leaves = |pair: T| pair.plus(pair.swapped());
        let mut words = Secret::zeroed((depth + 1) * width);
        for (word, &total) in self.running.iter().enumerate() {
            words[word] = total.swapped();
            words[depth * width + word] = both_leaves(total);
            let mut larger = total;
            for bit in (1..depth).rev() {
                let bucket = self.buckets[(bit - 1) * width + word];
                words[bit * width + word] = both_leaves(larger.minus(bucket));
                larger = larger.plus(bucket);
            }
        }
        wipe(&mut self.running);
        wipe(&mut self.buckets);
        Sums { words, width }
    }
}

impl Hypercube<V128> {
    /// Adds a pair's whole shares, which are the next words of its `tapes`.
    #[inline]
    pub fn add_tapes(&mut self, pair: usize, tapes: &mut PairOutput) {
        let mut done = 0;
        while done < self.running.len() {
            let words = tapes.read(self.running.len() - done);
            self.add(pair, done, words);
            done += words.len();
        }
    }
}

impl<T: SharePair> Sums<T> {
    /// The sum of the shares of the leaves whose number has `bit` set.
    pub fn upper_half(&self, bit: usize) -> &[T] {
        &self.words[bit * self.width..][..self.width]
    }

    /// The sum of all shares.
    pub fn total(&self) -> &[T] {
        &self.words[self.words.len() - self.width..]
    }
}
