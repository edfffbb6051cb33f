//! From leaves to rows. Each bit of each repetition's leaf numbers gives one *column* of V.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};

use super::Params;
use crate::challenge::Opening;
use crate::hypercube::Hypercube;
use crate::leaves::Leaves;
use crate::seed_tree::SeedTree;

/// The sums of a tree's tapes.
pub struct Columns {
    /// Words in one column.
    height: usize,
    /// Column `repetition · depth + bit`: the sum of the tapes whose leaf has that bit set.
    halves: Secret<u64>,
    /// For each repetition, the sum of all its tapes.
    totals: Secret<u64>,
    /// The commitment to the tree.
    pub commitment: Vec<u8>,
}

impl Columns {
    /// Folds each tape in as it is made, so that none is stored.
    pub fn fold(params: &Params, tree: &SeedTree, opening: Option<&Opening>) -> Self {
        let shape = &params.shape;
        let height = params.row_bytes().div_ceil(8);
        let mut halves = Secret::zeroed(shape.challenge_bits() * height);
        let mut totals = Secret::zeroed(shape.repetitions * height);
        let mut leaves = Leaves::new(tree, opening);
        let mut hypercube = Hypercube::new(shape.depth, height);
        for repetition in 0..shape.repetitions {
            for pair in 0..1 << (shape.depth - 1) {
                hypercube.add_tapes(pair, &mut leaves.expand(repetition, pair));
            }
            let sums = hypercube.finish();
            let keep = |target: &mut [u64], sum: &[V128]| {
                target.iter_mut().zip(sum).for_each(|(target, sum)| *target = sum.words()[0]);
            };
            keep(&mut totals[repetition * height..], sums.total());
            for bit in 0..shape.depth {
                keep(&mut halves[(repetition * shape.depth + bit) * height..], sums.upper_half(bit));
            }
        }
        Self { height, halves, totals, commitment: leaves.commitment() }
    }

    /// One word of the sum of a repetition's tapes.
    pub fn total(&self, repetition: usize, word: usize) -> u64 {
        self.totals[repetition * self.height + word]
    }

    /// Adds to a column the words that `addend` gives, knowing the sums.
    pub fn add_to(&mut self, column: usize, addend: impl Fn(&Self, usize) -> u64) {
        for word in 0..self.height {
            self.halves[column * self.height + word] ^= addend(self, word);
        }
    }

    /// The first `count` rows. Column i gives the coefficient of xⁱ.
    pub fn rows<F: BinaryField>(&self, count: usize) -> Secret<F> {
        let word = |column: usize, word| self.halves.get(column * self.height + word).copied().unwrap_or(0);
        let mut rows = Secret::<F>::zeroed(count);
        let mut storage = Secret::zeroed(64);
        let square = storage.first_chunk_mut().expect("64 vectors");
        for (index, rows) in rows.chunks_mut(64).enumerate() {
            for vector in 0..F::LEVEL.bits().div_ceil(128) {
                for (column, both) in (128 * vector..).zip(square.iter_mut()) {
                    *both = V128::from_words(word(column, index), word(column + 64, index));
                }
                transpose_bits(square);
                for (row, &bits) in rows.iter_mut().zip(square.iter()) {
                    row.vectors_mut()[vector] = bits;
                }
            }
        }
        rows
    }
}
