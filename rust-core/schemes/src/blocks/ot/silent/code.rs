//! The public matrix of the LPN instance: each sample adds up ten base transfers, drawn with replacement.

use core::ops::BitXor;

use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

use super::{Correlated, DIMENSION, DIMENSION_BITS, LEAVES};

/// The positions of one sample are in two vectors: three in each word of the first, and two in each of the second.
type Row = [[u64; 2]; 2];

/// This loop waits for memory, so it does nothing else, and has no branch that would keep loads from overlapping.
#[inline(never)]
fn add_rows<T: Copy + BitXor<Output = T>>(rows: &[Row], base: &[T], samples: &mut [T]) {
    let base = &base[..DIMENSION];
    let term = |word: u64, place: usize| base[(word >> (place * DIMENSION_BITS)) as usize % DIMENSION];
    let two = |word: u64| term(word, 0) ^ term(word, 1);
    for (sample, &[[a, b], [c, d]]) in samples.iter_mut().zip(rows) {
        *sample = *sample ^ two(a) ^ two(b) ^ two(c) ^ two(d) ^ term(a, 2) ^ term(b, 2);
    }
}

/// Adds its samples to a tree's leaves. The positions are public, and are new for each tree of each round.
pub fn add(hasher: &mut PairHasher, tree: u64, base: &Correlated, leaves: &mut Correlated) {
    let mut streams = hasher.expand_blocks([2 * tree, 2 * tree + 1], [V128::ZERO; 2]);
    let rows: Vec<Row> = (0..LEAVES).map(|_| [streams.word().words(), streams.word().words()]).collect();
    add_rows(&rows, &base.keys, &mut leaves.keys);
    if !base.choices.is_empty() {
        add_rows(&rows, &base.choices, &mut leaves.choices);
    }
}
