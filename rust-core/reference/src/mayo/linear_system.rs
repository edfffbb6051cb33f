//! Gauss–Jordan elimination over GF(16).

use crate::gf16::{add_scaled, inv, mul};

/// The x with Σ x\[c\] · columns\[c\] = `right` that is zero outside the leftmost pivots, or `None`
/// when the rank is below the number of equations, even if that system has a solution.
pub fn solve(columns: &[Vec<u8>], right: &[u8]) -> Option<Vec<u8>> {
    let augmented_row = |r: usize| columns.iter().map(|column| column[r]).chain([right[r]]).collect();
    let mut rows: Vec<Vec<u8>> = (0..right.len()).map(augmented_row).collect();
    let mut pivots = Vec::new();

    for col in 0..columns.len() {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&r| rows[r][col] != 0) else { continue };
        rows.swap(rank, found);
        let scale = inv(rows[rank][col]);
        let pivot_row: Vec<u8> = rows[rank].iter().map(|&element| mul(scale, element)).collect();
        for row in &mut rows {
            let factor = row[col];
            add_scaled(row, factor, &pivot_row);
        }
        rows[rank] = pivot_row;
        pivots.push(col);
    }
    if pivots.len() < rows.len() {
        return None;
    }

    let mut x = vec![0; columns.len()];
    for (row, col) in rows.iter().zip(pivots) {
        x[col] = row[columns.len()];
    }
    Some(x)
}
