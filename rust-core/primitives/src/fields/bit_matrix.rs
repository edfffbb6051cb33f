//! Public matrices over GF(2), by rows: the linear layers of RainHash, LowMC and the alternating-moduli functions.

use crate::codec::bits;
use crate::secret::Secret;
use crate::simd::xor_into;

/// A public matrix of zeros and ones, which picks subsets of secret values to add.
pub struct BitMatrix {
    /// By rows, each a whole number of bytes.
    bits: Vec<u8>,
    row_bytes: usize,
}

impl BitMatrix {
    /// The matrix with these rows of `row_bytes` bytes.
    pub fn new(row_bytes: usize, bits: Vec<u8>) -> Self {
        Self { bits, row_bytes }
    }

    /// Whether this square matrix has full rank.
    pub fn is_invertible(&self) -> bool {
        let mut rows = self.bits.clone();
        (0..8 * self.row_bytes).all(|column| {
            let (pivot, below) = rows[column * self.row_bytes..].split_at_mut(self.row_bytes);
            let has_column = |row: &[u8]| row[column / 8] >> (column % 8) & 1 == 1;
            for row in below.chunks_exact_mut(self.row_bytes).filter(|row| has_column(row)) {
                if !has_column(pivot) {
                    xor_into(pivot, row);
                }
                xor_into(row, pivot);
            }
            has_column(pivot)
        })
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.bits.len() / self.row_bytes
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        8 * self.row_bytes
    }

    /// The product with a column of packed bits, as one bit in each byte.
    pub fn times_packed(&self, column: &[u8]) -> Secret<u8> {
        let words = Secret::from_fn(self.row_bytes.div_ceil(8), |word| bits::word(column, word));
        Secret::from_fn(self.rows(), |row| {
            let row = &self.bits[row * self.row_bytes..][..self.row_bytes];
            let terms = words.iter().enumerate().fold(0, |sum, (at, word)| sum ^ word & bits::word(row, at));
            terms.count_ones() as u8 & 1
        })
    }

    /// The product with a column of elements of any group whose zero is `default()`. Missing elements are zero.
    ///
    /// The sums of every four neighbours are tabled first, so a row costs one addition for four columns.
    #[inline]
    pub fn times<T: Copy + Default>(&self, column: &[T], add: impl Fn(T, T) -> T) -> Secret<T> {
        let mut tables = Secret::<[T; 16]>::zeroed(2 * self.row_bytes);
        for (table, four) in tables.iter_mut().zip(column.chunks(4)) {
            for subset in 1..16_usize {
                let lowest = four.get(subset.trailing_zeros() as usize).copied().unwrap_or_default();
                table[subset] = add(table[subset & (subset - 1)], lowest);
            }
        }
        Secret::from_fn(self.rows(), |row| {
            let bytes = &self.bits[row * self.row_bytes..];
            tables.as_chunks().0.iter().zip(bytes).fold(T::default(), |sum, ([low, high], &byte)| {
                add(sum, add(low[usize::from(byte & 15)], high[usize::from(byte >> 4)]))
            })
        })
    }
}
