//! Products of a public matrix and a secret one over GF(2^λ), several times faster than general products.
//!
//! Each secret entry gets a table of its sixteen small multiples. Only the nibbles of public entries index it.

use core::array::from_fn;

use super::BinaryField;
use crate::secret::Secret;

/// Secret rows whose tables are alive at once. With five columns they fill 20 KiB of a level-1 cache.
const BLOCK_ROWS: usize = 16;

/// A matrix whose entries may decide addresses.
pub struct PublicMatrix<F> {
    entries: Vec<F>,
    rows: usize,
    columns: usize,
    is_triangular: bool,
}

impl<F: BinaryField> PublicMatrix<F> {
    /// A full matrix, from its entries by rows.
    pub fn dense(columns: usize, entries: Vec<F>) -> Self {
        Self { rows: entries.len() / columns, columns, entries, is_triangular: false }
    }

    /// A square matrix, from the entries on and above its diagonal, by rows.
    pub fn upper_triangular(size: usize, entries: Vec<F>) -> Self {
        assert_eq!(entries.len(), size * (size + 1) / 2);
        Self { rows: size, columns: size, entries, is_triangular: true }
    }

    /// The column of a row's first stored entry, and its stored entries.
    fn row(&self, row: usize) -> (usize, &[F]) {
        let skipped = if self.is_triangular { row } else { 0 };
        let start = row * self.columns - skipped * skipped.saturating_sub(1) / 2;
        (skipped, &self.entries[start..start + self.columns - skipped])
    }

    /// This matrix times the one of `width` columns whose entries `secret(row, column)` gives, by rows.
    pub fn times(&self, width: usize, secret: impl Fn(usize, usize) -> F) -> Secret<F> {
        let mut product = Secret::zeroed(self.rows * width);
        let wide = width - width % 5;
        self.fill_columns::<5>(0..wide, width, &secret, &mut product);
        self.fill_columns::<1>(wide..width, width, &secret, &mut product);
        product
    }

    /// Computes the product's `columns`, `COUNT` at a time so that they share each nibble that is read.
    fn fill_columns<const COUNT: usize>(
        &self,
        columns: core::ops::Range<usize>,
        width: usize,
        secret: &dyn Fn(usize, usize) -> F,
        product: &mut [F],
    ) {
        let mut storage = Secret::<[F; 16]>::zeroed(BLOCK_ROWS * COUNT);
        let tables = storage.as_chunks_mut::<COUNT>().0;
        for column in columns.step_by(COUNT) {
            for start in (0..self.columns).step_by(BLOCK_ROWS) {
                let end = self.columns.min(start + BLOCK_ROWS);
                for (row, tables) in (start..end).zip(tables.iter_mut()) {
                    for (i, table) in tables.iter_mut().enumerate() {
                        let entry = secret(row, column + i);
                        *table = F::span([entry, entry.times_x(1), entry.times_x(2), entry.times_x(3)]);
                    }
                }
                for row in 0..self.rows {
                    let (skipped, entries) = self.row(row);
                    let first = start.max(skipped);
                    if first < end {
                        let sums = dot(&entries[first - skipped..end - skipped], &tables[first - start..]);
                        crate::simd::xor_into(&mut product[row * width + column..], &sums);
                    }
                }
            }
        }
    }
}

/// `Σ_k public[k] · secret[k][c]` for each column c, by Horner's rule over the public nibbles.
#[inline(never)]
fn dot<F: BinaryField, const COUNT: usize>(public: &[F], tables: &[[[F; 16]; COUNT]]) -> [F; COUNT] {
    let mut sums = [F::default(); COUNT];
    for position in (0..F::LEVEL.bytes()).rev() {
        let mut high = [F::default(); COUNT];
        sums = from_fn(|c| sums[c].times_x(8));
        for (entry, tables) in public.iter().zip(tables) {
            let byte = usize::from(entry.as_bytes()[position]);
            for c in 0..COUNT {
                sums[c] ^= tables[c][byte & 15];
                high[c] ^= tables[c][byte >> 4];
            }
        }
        sums = from_fn(|c| sums[c] ^ high[c].times_x(4));
    }
    sums
}
