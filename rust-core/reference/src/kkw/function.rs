//! `y = B·(A·x mod 2) mod 3`, with one key's matrices: Construction 3.2 in the draft of *Symmetric Cryptography from
//! Alternating Moduli*.

use super::Set;
use crate::transcript::Transcript;
use crate::{bits, gf3};

pub struct Function {
    m: usize,
    a_columns: Vec<Vec<u8>>,
    b_rows: Vec<Vec<u8>>,
}

impl Function {
    pub fn expand(set: &Set, seed: &[u8]) -> Self {
        let Set { lambda, m, t, .. } = *set;
        let mut matrices = Transcript::new(lambda, "pqveil/1/kkw/matrices");
        matrices.append("seed", seed);
        let a = matrices.output("A", lambda * m.div_ceil(8));
        let valid: Vec<u8> = matrices.output("B", m * t / 4).into_iter().filter(|&byte| byte < 243).collect();
        let b = gf3::unpack(&valid);
        Self {
            m,
            a_columns: a.chunks(m.div_ceil(8)).map(<[u8]>::to_vec).collect(),
            b_rows: (0..t).map(|row| (0..m).map(|column| b[column * t + row]).collect()).collect(),
        }
    }

    /// `A·x mod 2` for a packed x, with one bit in each byte.
    pub fn times_a(&self, x: &[u8]) -> Vec<u8> {
        let picked = self.a_columns.iter().enumerate().filter(|&(j, _)| bits::get(x, j));
        let sum = picked.fold(vec![0; self.m.div_ceil(8)], |sum, (_, column)| bits::xor(&sum, column));
        bits::spread(&sum)[..self.m].to_vec()
    }

    /// The function's second half, `B·w mod 3`.
    pub fn times_b(&self, w: &[u8]) -> Vec<u8> {
        // A sum is at most 4m. Nothing wraps, but overflow checks would keep the loop from being vectorised.
        let dot = |row: &Vec<u8>| {
            row.iter().zip(w).map(|(&b, &w)| u16::from(b) * u16::from(w)).fold(0, u16::wrapping_add)
        };
        self.b_rows.iter().map(|row| (dot(row) % 3) as u8).collect()
    }

    pub fn evaluate(&self, x: &[u8]) -> Vec<u8> {
        self.times_b(&self.times_a(x))
    }
}
