use super::V128;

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
