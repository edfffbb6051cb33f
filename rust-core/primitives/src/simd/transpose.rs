//! Transposing bit matrices, which is how values enter and leave bit-sliced form.

use super::V128;
use crate::secret::Secret;

/// Transposes a bit matrix whose rows have `row_vectors` vectors, and whose height is a multiple of 128.
pub fn transpose_blocks(matrix: &[V128], row_vectors: usize) -> Secret<V128> {
    let column_vectors = matrix.len() / row_vectors / 128;
    let mut transposed = Secret::zeroed(matrix.len());
    let mut storage = Secret::zeroed(128);
    for (down, across) in
        (0..column_vectors * row_vectors).map(|block| (block / row_vectors, block % row_vectors))
    {
        let [top, bottom] = storage.as_chunks_mut::<64>().0 else { unreachable!() };
        for row in 0..64 {
            let [upper, lower] = [row, 64 + row].map(|row| matrix[(128 * down + row) * row_vectors + across]);
            (top[row], bottom[row]) = (upper.zip_low64(lower), upper.zip_high64(lower));
        }
        transpose_bits(top);
        transpose_bits(bottom);
        for (row, &bits) in storage.iter().enumerate() {
            transposed[(128 * across + row) * column_vectors + down] = bits;
        }
    }
    transposed
}

/// Transposes two 64 × 64 bit matrices, one in each word: bit j of row i becomes bit i of row j.
pub fn transpose_bits(rows: &mut [V128; 64]) {
    exchange::<32>(rows, 0x0000_0000_ffff_ffff);
    exchange::<16>(rows, 0x0000_ffff_0000_ffff);
    exchange::<8>(rows, 0x00ff_00ff_00ff_00ff);
    exchange::<4>(rows, 0x0f0f_0f0f_0f0f_0f0f);
    exchange::<2>(rows, 0x3333_3333_3333_3333);
    exchange::<1>(rows, 0x5555_5555_5555_5555);
}

/// Swaps the off-diagonal quarters of every square whose side is 2 · `HALF`.
#[inline(always)]
fn exchange<const HALF: usize>(rows: &mut [V128; 64], left_columns: u64) {
    for square in rows.chunks_exact_mut(2 * HALF) {
        let (top, bottom) = square.split_at_mut(HALF);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let difference = (top.shr64(HALF as u32) ^ *bottom) & V128::splat64(left_columns);
            *bottom ^= difference;
            *top ^= difference.shl64(HALF as u32);
        }
    }
}
