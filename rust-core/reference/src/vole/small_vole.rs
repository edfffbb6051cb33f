//! From the leaves' tapes to rows: the small VOLEs of appendix B.1 in *PoMFRIT*.

use super::Params;
use crate::bits;
use crate::seed_tree::SeedTree;

/// The u of one repetition: the sum of its tapes.
pub fn sum_of_tapes(params: &Params, tree: &SeedTree, repetition: usize) -> Vec<u8> {
    let length = params.rows() / 8;
    let tapes = (0..1 << params.shape.depth).map(|leaf| tree.tape(repetition, leaf, length));
    tapes.fold(vec![0; length], |sum, tape| bits::xor(&sum, &tape))
}

/// For every row, Σ tape·(leaf + origin) over each repetition's leaves, with the repetitions side by side.
///
/// Origins of zero give V. The hidden leaves give V + u·Δ, in which their own tapes have the factor zero.
pub fn weighted_sums(params: &Params, tree: &SeedTree, origins: &[usize]) -> Vec<u128> {
    let (depth, length) = (params.shape.depth, params.rows() / 8);
    let mut rows = vec![0; params.rows()];
    for (repetition, &origin) in origins.iter().enumerate() {
        let mut columns = vec![vec![0; length]; depth];
        for leaf in (0..1 << depth).filter(|&leaf| leaf != origin) {
            let tape = tree.tape(repetition, leaf, length);
            for j in (0..depth).filter(|j| ((leaf ^ origin) >> j) & 1 == 1) {
                columns[j] = bits::xor(&columns[j], &tape);
            }
        }
        for (j, column) in columns.iter().enumerate() {
            add_multiple(&mut rows, column, 1 << (repetition * depth + j));
        }
    }
    rows
}

/// Adds `element` to each row whose bit is set.
pub fn add_multiple(rows: &mut [u128], bits: &[u8], element: u128) {
    for (row, bit) in rows.iter_mut().zip(bits::unpack(bits)) {
        *row ^= element * u128::from(bit);
    }
}
