//! From leaves to rows. Each bit of each repetition's leaf numbers gives one *column* of V.
//!
//! These are the small VOLEs of appendix B.1 in *PoMFRIT*, one for each repetition.

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};

use crate::hypercube::Hypercube;

/// The sums of some repetitions' tapes.
pub struct Columns {
    depth: usize,
    /// Words in one column.
    height: usize,
    /// Column `repetition · depth + bit`: the sum of the tapes whose leaf has that bit set.
    halves: Secret<u64>,
    /// For each repetition, the sum of all its tapes.
    totals: Secret<u64>,
}

impl Columns {
    /// Has `add_tapes(repetition, pair, hypercube)` fold each pair's tapes in as they are made, so none is stored.
    pub fn fold(
        repetitions: usize,
        depth: usize,
        row_bytes: usize,
        mut add_tapes: impl FnMut(usize, usize, &mut Hypercube<V128>),
    ) -> Self {
        let height = row_bytes.div_ceil(8);
        let mut halves = Secret::zeroed(repetitions * depth * height);
        let mut totals = Secret::zeroed(repetitions * height);
        let mut hypercube = Hypercube::new(depth, height);
        for repetition in 0..repetitions {
            (0..1 << (depth - 1)).for_each(|pair| add_tapes(repetition, pair, &mut hypercube));
            let sums = hypercube.finish();
            let keep = |target: &mut [u64], sum: &[V128]| {
                target.iter_mut().zip(sum).for_each(|(target, sum)| *target = sum.words()[0]);
            };
            keep(&mut totals[repetition * height..], sums.total());
            for bit in 0..depth {
                keep(&mut halves[(repetition * depth + bit) * height..], sums.upper_half(bit));
            }
        }
        Self { depth, height, halves, totals }
    }

    /// One word of the sum of a repetition's tapes.
    pub fn total(&self, repetition: usize, word: usize) -> u64 {
        self.totals[repetition * self.height + word]
    }

    /// Adds a repetition's total and its `correction` to each of its columns whose bit of Δ, as a mask, is set.
    ///
    /// Such a column then sums the leaves that differ from the hidden one in that bit, so the hidden tape drops out.
    pub fn turn_into_keys(
        &mut self,
        repetition: usize,
        correction: &[u8],
        delta_bit: impl Fn(usize) -> V128,
    ) {
        let addend =
            Secret::from_fn(self.height, |word| self.total(repetition, word) ^ bits::word(correction, word));
        for column in repetition * self.depth..(repetition + 1) * self.depth {
            let [mask, _] = delta_bit(column).words();
            for (word, addend) in self.halves[column * self.height..].iter_mut().zip(addend.iter()) {
                *word ^= addend & mask;
            }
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
