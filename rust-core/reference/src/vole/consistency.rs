//! The universal hash that shows all repetitions to hold the same u.

use super::{CHECK_ROWS, Params, lift, lower};
use crate::transcript::Transcript;
use crate::{bits, gf128};

/// The binary matrix (H | I), with H\[j\]\[i\] = key\[i + j\] for a random key.
pub struct ConsistencyHash(Vec<Vec<bool>>);

impl ConsistencyHash {
    /// Draws the key.
    pub fn new(params: &Params, transcript: &Transcript) -> Self {
        let key = bits::unpack(&transcript.output("consistency", params.rows() / 8));
        let width = params.rows() - CHECK_ROWS;
        let entry = |j: usize, i: usize| if i < width { key[i + j] } else { i - width == j };
        Self((0..CHECK_ROWS).map(|j| (0..params.rows()).map(|i| entry(j, i)).collect()).collect())
    }

    /// The matrix times one element for each row.
    pub fn of_elements(&self, rows: &[u128]) -> Vec<u128> {
        let term = |(&entry, &row): (&bool, &u128)| if entry { row } else { 0 };
        self.0.iter().map(|entries| gf128::sum(entries.iter().zip(rows).map(term))).collect()
    }

    /// The matrix times one bit for each row.
    pub fn of_bits(&self, rows: &[u8]) -> Vec<u8> {
        lower(&self.of_elements(&lift(rows)))
    }
}
