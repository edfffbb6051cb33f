//! Binary matrices, as rows of packed bits.

use crate::bits;

/// The rows of `matrix⁻¹ · right`, for an invertible binary matrix.
pub fn solve<'a>(matrix: &[Vec<u8>], right: impl Iterator<Item = &'a [u8]>) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> =
        matrix.iter().zip(right).map(|(left, right)| [left, right].concat()).collect();
    for column in 0..rows.len() {
        let found = (column..rows.len()).find(|&row| bits::get(&rows[row], column)).expect("full rank");
        let pivot = rows.remove(found);
        for row in rows.iter_mut().filter(|row| bits::get(row, column)) {
            *row = bits::xor(row, &pivot);
        }
        rows.insert(column, pivot);
    }
    rows.iter().map(|row| row[matrix[0].len()..].to_vec()).collect()
}

/// The rank of a binary matrix.
pub fn rank(rows: &[Vec<u8>]) -> usize {
    let mut basis: Vec<(usize, Vec<u8>)> = Vec::new();
    for mut row in rows.iter().cloned() {
        for (pivot, vector) in &basis {
            if bits::get(&row, *pivot) {
                row.iter_mut().zip(vector).for_each(|(a, b)| *a ^= b);
            }
        }
        basis.extend((0..8 * row.len()).find(|&column| bits::get(&row, column)).map(|pivot| (pivot, row)));
    }
    basis.len()
}
