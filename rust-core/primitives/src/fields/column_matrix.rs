//! Public matrices over GF(2), by columns: a product is a sum of columns, each masked by one secret bit.

use crate::codec::bits;
use crate::secret::{Secret, bit_mask};
use crate::simd::V128;

/// Vectors of a column that are summed at once, in registers.
const STRIP: usize = 4;

/// A matrix over GF(2), stored for products with one secret vector at a time.
pub struct ColumnMatrix {
    /// By strips of 512 rows, and within those by columns.
    strips: Vec<[V128; STRIP]>,
    rows: usize,
    columns: usize,
}

impl ColumnMatrix {
    /// `fill(index, bytes)` writes each column in turn, over zeros. Its bits past the last row are dropped.
    pub fn new(rows: usize, columns: usize, mut fill: impl FnMut(usize, &mut [u8])) -> Self {
        let mut strips = vec![[V128::ZERO; STRIP]; rows.div_ceil(128 * STRIP) * columns];
        for index in 0..columns {
            let mut column = vec![0; rows.div_ceil(8)];
            fill(index, &mut column);
            bits::clear_padding(&mut column, rows);
            for (strip, bytes) in column.chunks(16 * STRIP).enumerate() {
                V128::as_bytes_mut(&mut strips[strip * columns + index])[..bytes.len()]
                    .copy_from_slice(bytes);
            }
        }
        Self { strips, rows, columns }
    }

    /// The product with the bits at the start of `bytes`.
    pub fn times(&self, bytes: &[u8]) -> Secret<u8> {
        let mut product = Secret::zeroed(self.rows.div_ceil(8));
        for (part, strip) in product.chunks_mut(16 * STRIP).zip(self.strips.chunks_exact(self.columns)) {
            let mut sum = [V128::ZERO; STRIP];
            for (index, column) in strip.iter().enumerate() {
                let mask = bit_mask(bytes, index);
                sum = core::array::from_fn(|i| sum[i] ^ (column[i] & mask));
            }
            part.copy_from_slice(&V128::as_bytes(&sum)[..part.len()]);
        }
        product
    }
}
