//! Gauss–Jordan elimination over GF(16) in constant time.
//!
//! The matrix is kept by columns and its rows never move. A pivot's row is a mask, not an index.

use pqveil_primitives::fields::gf16;
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_primitives::simd::V128;

/// The position of one row.
struct Pivot<'a> {
    /// All ones at that row, over a column's chunks; all zeros if there is no such row.
    mask: &'a [V128],
    /// Its place within its chunk, in every byte.
    lane: V128,
}

impl Pivot<'_> {
    /// The column's element in this row, in every byte.
    #[inline(always)]
    fn pick(&self, column: &[V128]) -> V128 {
        column
            .iter()
            .zip(self.mask)
            .fold(V128::ZERO, |found, (&chunk, &mask)| found | (chunk & mask))
            .swizzle(self.lane)
    }
}

/// Solves `rows` equations. `columns` holds one vector for each unknown, and then the right-hand side.
///
/// Unknowns without a pivot are zero, and pivots are the leftmost possible. If the rank is below `rows`, there is
/// no answer, and that alone is revealed.
pub fn solve(rows: usize, columns: &mut [V128]) -> Option<Secret<u8>> {
    let width = gf16::chunks(rows);
    let unknowns = columns.len() / width - 1;
    let mut masks = Secret::zeroed(unknowns * width);
    let mut lanes = Secret::zeroed(unknowns);
    let mut used = Secret::zeroed(width);

    for (unknown, mask) in masks.chunks_exact_mut(width).enumerate() {
        let (column, later) = columns[unknown * width..].split_at_mut(width);
        lanes[unknown] = find_pivot(column, &mut used, mask);
        let pivot = Pivot { mask, lane: lanes[unknown] };

        // Adding e times this to a column, whose pivot row holds e, scales that row and clears it from the others.
        let inverse = gf16::invert_each(pivot.pick(column));
        let scale = gf16::multiples(inverse);
        for (chunk, &mask) in column.iter_mut().zip(pivot.mask) {
            *chunk = scale.swizzle(*chunk) ^ (inverse & mask);
        }
        for other in later.chunks_exact_mut(width) {
            let multiples = gf16::multiples(pivot.pick(other));
            for (other, &factor) in other.iter_mut().zip(column.iter()) {
                *other ^= multiples.swizzle(factor);
            }
        }
    }

    let unused = V128::as_bytes(&used)[..rows].iter().fold(0, |unused, used| unused | !used);
    declassify_is_zero(unused.into(), Public::Rejection).then(|| {
        Secret::from_fn(unknowns, |unknown| {
            let pivot = Pivot { mask: &masks[unknown * width..][..width], lane: lanes[unknown] };
            pivot.pick(&columns[unknowns * width..]).words()[0] as u8
        })
    })
}

/// Marks in `mask` and in `used` the first unused row where `column` is not zero, and returns its lane.
fn find_pivot(column: &[V128], used: &mut [V128], mask: &mut [V128]) -> V128 {
    // Rows are numbered below 255, which stands for none.
    let rows = |chunk: usize| V128::POSITIONS.add8(V128::splat8(16 * chunk as u8));
    let mut first = V128::splat8(255);
    for (chunk, (&elements, &used)) in column.iter().zip(used.iter()).enumerate() {
        first = first.min8(rows(chunk) | used | elements.eq8(V128::ZERO));
    }
    for distance in [1, 2, 4, 8] {
        first = first.min8(first.swizzle(V128::POSITIONS ^ V128::splat8(distance)));
    }
    for (chunk, (mask, used)) in mask.iter_mut().zip(used).enumerate() {
        *mask = rows(chunk).eq8(first);
        *used ^= *mask;
    }
    first & V128::splat8(15)
}
