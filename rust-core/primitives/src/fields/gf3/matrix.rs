//! A public matrix over GF(3) times one secret vector.

use super::{TritVector, Trits};
use crate::secret::Secret;
use crate::simd::{V128, transpose_bits};

/// A public matrix over GF(3).
pub struct TritMatrix {
    /// By rows, in blocks of 128 columns.
    blocks: Vec<Trits>,
    row_blocks: usize,
}

impl TritMatrix {
    /// A matrix of zeros.
    pub fn zeroed(rows: usize, columns: usize) -> Self {
        let row_blocks = columns.div_ceil(128);
        Self { blocks: vec![Trits::default(); rows * row_blocks], row_blocks }
    }

    /// The matrix whose columns `column` gives by position, in order.
    pub fn from_columns(rows: usize, columns: usize, mut column: impl FnMut(usize) -> TritVector) -> Self {
        let mut matrix = Self::zeroed(rows, columns);
        for block in 0..matrix.row_blocks {
            let vectors: Vec<TritVector> =
                (128 * block..columns.min(128 * block + 128)).map(&mut column).collect();
            for word in 0..rows.div_ceil(64) {
                let [low, high] = [0, 64].map(|first| {
                    let mut square =
                        core::array::from_fn(|i| vectors.get(first + i).map_or(V128::ZERO, |v| v.word(word)));
                    transpose_bits(&mut square);
                    square
                });
                for (row, (low, high)) in (64 * word..rows).zip(low.into_iter().zip(high)) {
                    matrix.set_block(
                        row,
                        block,
                        Trits { ones: low.zip_low64(high), twos: low.zip_high64(high) },
                    );
                }
            }
        }
        matrix
    }

    /// Sets columns `128 · block` onwards of a row.
    pub fn set_block(&mut self, row: usize, block: usize, trits: Trits) {
        self.blocks[row * self.row_blocks + block] = trits;
    }

    /// The product with a vector, which is taken to go on with zeros.
    pub fn times(&self, vector: &TritVector) -> TritVector {
        let blocks = Secret::from_fn(self.row_blocks, |index| vector.block(index));
        TritVector::from_fn(self.blocks.len() / self.row_blocks, |row| {
            let row = &self.blocks[row * self.row_blocks..];
            blocks.iter().zip(row).fold(Trits::default(), |sum, (&a, &b)| sum + a * b).sum()
        })
    }
}
