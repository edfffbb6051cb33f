//! Transposing bit matrices, which is how values enter and leave bit-sliced form.

use super::V128;
use crate::secret::Secret;
use crate::unrolled;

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
    exchange_thrice::<8>(rows, [0x0000_0000_ffff_ffff, 0x0000_ffff_0000_ffff, 0x00ff_00ff_00ff_00ff]);
    exchange_thrice::<1>(rows, [0x0f0f_0f0f_0f0f_0f0f, 0x3333_3333_3333_3333, 0x5555_5555_5555_5555]);
}

/// Three steps on each eight rows that are `STRIDE` apart, which stay in registers meanwhile.
#[inline(always)]
fn exchange_thrice<const STRIDE: usize>(rows: &mut [V128; 64], left_columns: [u64; 3]) {
    for first in (0..8).map(|group| group * 8 / STRIDE) {
        let mut eight = unrolled!(I in [0 1 2 3 4 5 6 7] => rows[first + I * STRIDE]);
        exchange::<4>(&mut eight, STRIDE, left_columns[0]);
        exchange::<2>(&mut eight, STRIDE, left_columns[1]);
        exchange::<1>(&mut eight, STRIDE, left_columns[2]);
        unrolled!(I in [0 1 2 3 4 5 6 7] => rows[first + I * STRIDE] = eight[I]);
    }
}

/// Swaps the off-diagonal quarters of every square whose side is 2 · `HALF` · `stride`.
#[inline(always)]
fn exchange<const HALF: usize>(rows: &mut [V128; 8], stride: usize, left_columns: u64) {
    let shift = (HALF * stride) as u32;
    unrolled!(PAIR in [0 1 2 3] => {
        let top = PAIR / HALF * 2 * HALF + PAIR % HALF;
        let difference = (rows[top].shr64(shift) ^ rows[top + HALF]) & V128::splat64(left_columns);
        rows[top + HALF] ^= difference;
        rows[top] ^= difference.shl64(shift);
    });
}
