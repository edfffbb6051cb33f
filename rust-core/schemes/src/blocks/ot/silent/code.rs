//! The public matrix of the LPN instance: each sample adds up ten base transfers, drawn with replacement.

use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

use super::{Correlated, DIMENSION, DIMENSION_BITS};

const WEIGHT: usize = 10;

/// Adds its samples to a tree's leaves. The positions are public, and are new for each tree of each round.
pub fn add(hasher: &mut PairHasher, tree: u64, base: &Correlated, leaves: &mut Correlated) {
    let mut streams = hasher.expand_blocks([2 * tree, 2 * tree + 1], [V128::ZERO; 2]);
    let (keys, choices) = (&base.keys[..DIMENSION], base.choices.get(..DIMENSION));
    for (leaf, key) in leaves.keys.iter_mut().enumerate() {
        let words = [streams.word().words(), streams.word().words()];
        let positions: [usize; WEIGHT] = core::array::from_fn(|term| {
            (words.as_flattened()[term % 4] >> (term / 4 * DIMENSION_BITS)) as usize % DIMENSION
        });
        *key = positions.iter().fold(*key, |sum, &position| sum ^ keys[position]);
        if let Some(choices) = choices {
            leaves.choices[leaf] ^= positions.iter().fold(0, |sum, &position| sum ^ choices[position]);
        }
    }
}
