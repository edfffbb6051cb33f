//! A public matrix over GF(3) times many secret vectors, as when B meets the shares of every repetition of a signature.

use super::{TritVector, Trits};
use crate::secret::Secret;
use crate::simd::{V128, transpose_bits};

/// A public matrix over GF(3), stored for products with 128 secret vectors at a time.
pub struct BatchTritMatrix {
    /// For each three columns, each row's entries as a base-3 number.
    digits: Vec<u8>,
    rows: usize,
}

impl BatchTritMatrix {
    /// `entry` gives the entries column by column. The columns are a multiple of three.
    pub fn new(rows: usize, columns: usize, mut entry: impl FnMut() -> u8) -> Self {
        let mut digits = vec![0; columns / 3 * rows];
        for group in digits.chunks_exact_mut(rows) {
            for power in [1, 3, 9] {
                group.iter_mut().for_each(|digit| *digit += power * entry());
            }
        }
        Self { digits, rows }
    }

    /// The product with each vector. Trits past the last column are ignored.
    pub fn times(&self, vectors: &[&TritVector]) -> Vec<TritVector> {
        let mut products = Vec::with_capacity(vectors.len());
        for vectors in vectors.chunks(128) {
            // Each word of trits has two squares: one for the first 64 vectors, and one for the rest.
            let mut storage = Secret::<V128>::zeroed(128 * (3 * self.digits.len() / self.rows).div_ceil(64));
            let columns = storage.as_chunks_mut::<64>().0;
            for (index, square) in columns.iter_mut().enumerate() {
                let vectors = vectors.iter().skip(64 * (index % 2));
                square.iter_mut().zip(vectors).for_each(|(word, vector)| *word = vector.word(index / 2));
                transpose_bits(square);
            }
            let sums = self.times_slices(|column| {
                let [low, high] = [0, 1].map(|half| columns[column / 64 * 2 + half][column % 64]);
                Trits { ones: low.zip_low64(high), twos: low.zip_high64(high) }
            });
            let mut storage = Secret::<V128>::zeroed(128 * self.rows.div_ceil(64));
            let rows = storage.as_chunks_mut::<64>().0;
            for (row, sum) in sums.iter().enumerate() {
                rows[row / 64 * 2][row % 64] = sum.ones.zip_low64(sum.twos);
                rows[row / 64 * 2 + 1][row % 64] = sum.ones.zip_high64(sum.twos);
            }
            rows.iter_mut().for_each(transpose_bits);
            let product =
                |item: usize| TritVector::from_words(self.rows, |word| rows[2 * word + item / 64][item % 64]);
            products.extend((0..vectors.len()).map(product));
        }
        products
    }

    /// A slice is one trit of every vector. All 27 sums of three slices are tabled, so a row costs one addition for three.
    fn times_slices(&self, slice: impl Fn(usize) -> Trits) -> Secret<Trits> {
        let (mut sums, mut table) = (Secret::<Trits>::zeroed(self.rows), Secret::<Trits>::zeroed(32));
        let table: &mut [Trits; 32] = table.first_chunk_mut().expect("a whole table");
        for (group, digits) in self.digits.chunks_exact(self.rows).enumerate() {
            for (column, power) in (3 * group..).zip([1, 3, 9]) {
                let slice = slice(column);
                (power..3 * power).for_each(|digit| table[digit] = table[digit - power] + slice);
            }
            sums.iter_mut()
                .zip(digits)
                .for_each(|(sum, &digit)| *sum = *sum + table[usize::from(digit % 32)]);
        }
        sums
    }
}
