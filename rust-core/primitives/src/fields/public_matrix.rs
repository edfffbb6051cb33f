//! Products of a public matrix and a secret one over GF(2^λ), several times faster than general products.
//!
//! Each secret entry gets a table of its sixteen small multiples. Only the nibbles of public entries index it.

use super::BinaryField;
use crate::secret::Secret;
use crate::simd::{Backend, V128, dispatch};

/// Secret rows whose tables are alive at once. With five columns they fill 20 KiB of a level-1 cache.
const BLOCK_ROWS: usize = 16;
/// The multiples of a block's entries, which a byte of `row ‖ nibble` indexes. Columns are side by side, so that one
/// address serves them all.
type Tables<F, const COUNT: usize> = [[F; COUNT]; 16 * BLOCK_ROWS];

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
        assert!(entries.len() == size * (size + 1) / 2, "a triangle");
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
        if Backend::current() != Backend::Portable {
            return self.times_by_products(width, &secret, product);
        }
        let wide = width - width % 5;
        self.fill_columns::<5>(0..wide, width, &secret, &mut product);
        // Level 1 has nine columns.
        if width - wide == 4 {
            self.fill_columns::<4>(wide..width, width, &secret, &mut product);
        } else {
            self.fill_columns::<1>(wide..width, width, &secret, &mut product);
        }
        product
    }

    /// Where a carry-less product is one instruction, it beats the tables.
    fn times_by_products(
        &self,
        width: usize,
        secret: &dyn Fn(usize, usize) -> F,
        mut product: Secret<F>,
    ) -> Secret<F> {
        let columns =
            Secret::from_fn(width * self.columns, |at| secret(at % self.columns, at / self.columns));
        dispatch(
            #[inline(always)]
            || {
                for (row, sums) in product.chunks_exact_mut(width).enumerate() {
                    let (skipped, entries) = self.row(row);
                    for (sum, column) in sums.iter_mut().zip(columns.chunks_exact(self.columns)) {
                        *sum = F::sum_of_products(entries, &column[skipped..]);
                    }
                }
            },
        );
        product
    }

    /// This matrix times secret vectors of bits, which come as masks, four vectors side by side and one four after another.
    pub fn times_bits(&self, masks: &[[V128; 4]]) -> Secret<[F; 4]> {
        Secret::from_fn(masks.len() / self.columns * self.rows, |at| {
            let (skipped, entries) = self.row(at % self.rows);
            let mut sums = [F::default(); 4];
            for (entry, masks) in entries.iter().zip(&masks[at / self.rows * self.columns + skipped..]) {
                crate::unrolled!(I in [0 1 2 3] => sums[I] ^= entry.masked(masks[I]));
            }
            sums
        })
    }

    /// Computes the product's `columns`, `COUNT` at a time so that they share each nibble that is read.
    fn fill_columns<const COUNT: usize>(
        &self,
        columns: core::ops::Range<usize>,
        width: usize,
        secret: &dyn Fn(usize, usize) -> F,
        product: &mut [F],
    ) {
        let mut storage = Secret::<F>::zeroed(16 * BLOCK_ROWS * COUNT);
        let tables: &mut Tables<F, COUNT> =
            storage.as_chunks_mut().0.first_chunk_mut().expect("whole tables");
        for column in columns.step_by(COUNT) {
            // The short block is the leftmost, where a triangle has the fewest rows.
            for end in (1..=self.columns).rev().step_by(BLOCK_ROWS) {
                let start = end.saturating_sub(BLOCK_ROWS);
                for (row, multiples) in (start..end).zip(tables.as_chunks_mut::<16>().0) {
                    for i in 0..COUNT {
                        let entry = secret(row, column + i);
                        let span = F::span([entry, entry.times_x(1), entry.times_x(2), entry.times_x(3)]);
                        crate::unrolled!(N in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => multiples[N][i] = span[N]);
                    }
                }
                for row in 0..self.rows {
                    let (skipped, entries) = self.row(row);
                    let first = start.max(skipped);
                    if first < end {
                        let sums = dot(&entries[first - skipped..end - skipped], first - start, tables);
                        crate::simd::xor_into(&mut product[row * width + column..], &sums);
                    }
                }
            }
        }
    }
}

/// `Σ_k public[k] · secret[first + k][c]` for each column c, by Horner's rule over the public nibbles.
#[inline(never)]
fn dot<F: BinaryField, const COUNT: usize>(
    public: &[F],
    first: usize,
    tables: &Tables<F, COUNT>,
) -> [F; COUNT] {
    macro_rules! each_column {
        ($c:ident => $work:expr) => {
            crate::unrolled!(COLUMN in [0 1 2 3 4] => if let Some($c) = (COLUMN < COUNT).then_some(COLUMN) { $work })
        };
    }
    let mut sums = [F::default(); COUNT];
    let mut indices = [[V128::ZERO; 2]; BLOCK_ROWS];
    for vector in (0..F::LEVEL.bits().div_ceil(128)).rev() {
        // With the row in the index, each lookup is one load at a constant offset.
        for ((row, entry), indices) in (first as u8..).zip(public).zip(&mut indices) {
            let (bits, row, mask) = (entry.vectors()[vector], V128::splat8(row << 4), V128::splat8(15));
            let (low, high) = (bits & mask | row, bits.shr64(4) & mask | row);
            *indices = [low.zip_low8(high), low.zip_high8(high)];
        }
        let rows = V128::as_bytes(indices.as_flattened()).as_chunks::<32>().0;
        for position in (0..32.min(F::LEVEL.bits() / 4 - 32 * vector)).rev() {
            each_column!(c => sums[c] = sums[c].times_x(4));
            let mut add =
                |row: &[u8; 32]| each_column!(c => sums[c] ^= tables[usize::from(row[position])][c]);
            if COUNT > 1 {
                rows[..public.len()].iter().for_each(|row| _ = add(row));
                continue;
            }
            // One lookup is too little for a turn of a loop. Spare rows index a multiple of zero.
            for rows in &rows.as_chunks::<4>().0[..public.len().div_ceil(4)] {
                crate::unrolled!(ROW in [0 1 2 3] => add(&rows[ROW]));
            }
        }
    }
    sums
}
