//! The one kernel behind multivariate signatures: a matrix of scalars times a list of GF(16) vectors.

use super::gf16::{multiples, split_nibbles};
use crate::secret::Secret;
use crate::simd::{V128, dispatch};

/// An `outputs` × `inputs` matrix over GF(16), prepared for multiplying.
///
/// A table holds the multiples of two scalars, one in each nibble, so one swizzle serves two outputs.
pub struct Multipliers {
    /// For each pair of outputs, one table for each input.
    tables: Secret<V128>,
    outputs: usize,
    inputs: usize,
}

impl Multipliers {
    /// Prepares the matrix whose entries `scalar(output, input)` gives.
    pub fn new(outputs: usize, inputs: usize, scalar: impl Fn(usize, usize) -> u8) -> Self {
        let table = |output, input| {
            if output < outputs { multiples(V128::splat8(scalar(output, input))) } else { V128::ZERO }
        };
        let mut tables = Secret::zeroed(outputs.div_ceil(2) * inputs);
        for (pair, tables) in tables.chunks_exact_mut(inputs).enumerate() {
            for (input, both) in tables.iter_mut().enumerate() {
                *both = table(2 * pair, input) | table(2 * pair + 1, input).shl64(4);
            }
        }
        Self { tables, outputs, inputs }
    }

    /// Adds `Σ_i scalar(output, first_input + i) · vectors[i]` to each of the `outputs` vectors in `sums`.
    ///
    /// All vectors have the same number of chunks. The sum ends with the inputs or with `vectors`.
    pub fn accumulate(&self, first_input: usize, vectors: &[V128], sums: &mut [V128]) {
        dispatch(
            #[inline(always)]
            || self.accumulate_inline(first_input, vectors, sums),
        );
    }

    #[inline(always)]
    fn accumulate_inline(&self, first_input: usize, vectors: &[V128], sums: &mut [V128]) {
        let width = sums.len() / self.outputs;
        for (tables, sums) in self.tables.chunks_exact(self.inputs).zip(sums.chunks_mut(2 * width)) {
            let tables = &tables[first_input..];
            let mut chunk = 0;
            while chunk < width {
                chunk += match width - chunk {
                    4 | 8 => accumulate_chunks::<4>(tables, vectors, width, chunk, sums),
                    6 => accumulate_chunks::<6>(tables, vectors, width, chunk, sums),
                    5.. => accumulate_chunks::<5>(tables, vectors, width, chunk, sums),
                    _ => accumulate_chunks::<1>(tables, vectors, width, chunk, sums),
                };
            }
        }
    }
}

/// Handles `COUNT` chunks from `first` on, with their sums in registers, and returns `COUNT`.
#[inline(always)]
fn accumulate_chunks<const COUNT: usize>(
    tables: &[V128],
    vectors: &[V128],
    width: usize,
    first: usize,
    sums: &mut [V128],
) -> usize {
    let mut packed = [V128::ZERO; COUNT];
    for (table, vector) in tables.iter().zip(vectors.chunks_exact(width)) {
        let chunks = &vector[first..first + COUNT];
        crate::unrolled!(I in [0 1 2 3 4 5] => if I < COUNT { packed[I] ^= table.swizzle(chunks[I]) });
    }
    for i in 0..COUNT {
        let [low, high] = split_nibbles(packed[i]);
        sums[first + i] ^= low;
        // With an odd number of outputs, the last pair has no second sum.
        if let Some(sum) = sums.get_mut(width + first + i) {
            *sum ^= high;
        }
    }
    COUNT
}
