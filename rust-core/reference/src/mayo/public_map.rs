//! The public quadratic map and its whipped form: Eval in section 3.3 of *PoMFRIT*.

use super::Params;
use super::symmetric::{AES_BYTES, keystream};
use crate::gf16::{add_scaled, unpack};

/// The upper triangular n × n matrix P = (P1, P2; 0, P3), whose entries are vectors of m elements.
pub struct PublicMap {
    params: Params,
    /// The whole square, by rows.
    entries: Vec<u8>,
}

impl PublicMap {
    /// Expands a public key: the public seed, then the upper triangle of P3 by rows.
    pub fn expand(params: &Params, public_key: &[u8]) -> Self {
        assert_eq!(public_key.len(), Self::key_bytes(params), "wrong length for a public key");
        let (public_seed, p3) = public_key.split_at(AES_BYTES);
        let mut map = Self::without_p3(params, public_seed);
        map.load(upper_triangle(params.v(), params.n), p3);
        map
    }

    /// The m elements at `row` ≤ `col`: each equation's coefficient of x\[row\]·x\[col\].
    pub fn entry(&self, row: usize, col: usize) -> &[u8] {
        let Params { n, m, .. } = self.params;
        assert!(row <= col && col < n, "outside the upper triangle");
        &self.entries[(row * n + col) * m..][..m]
    }

    /// U(z) = Σ z^ℓ(i,j) · sᵢᵀ P sⱼ over all ordered pairs, for `s` of k·n elements.
    ///
    /// Always m + k(k + 1)/2 − 1 coefficients, the constant first.
    pub fn whipped_unreduced(&self, s: &[u8]) -> Vec<u8> {
        let params = &self.params;
        assert_eq!(s.len(), params.k * params.n, "s is k vectors of n elements");
        let mut sum = params.unreduced_zero();
        for (j, s_j) in s.chunks(params.n).enumerate() {
            let p_s_j = self.times(s_j);
            for (i, s_i) in s.chunks(params.n).enumerate() {
                add_scaled(&mut sum[params.exponent(i, j)..], 1, &dot(s_i, &p_s_j));
            }
        }
        sum
    }

    /// T\*(s) = U(z) mod f(z), which has m elements. Round 3's linear term is no part of it.
    pub fn whipped(&self, s: &[u8]) -> Vec<u8> {
        self.params.reduce(self.whipped_unreduced(s))
    }

    /// The length of a public key.
    pub fn key_bytes(params: &Params) -> usize {
        AES_BYTES + params.o * (params.o + 1) / 2 * params.m / 2
    }

    /// P1 and P2 from the public seed, with zero in place of P3.
    pub(super) fn without_p3(params: &Params, public_seed: &[u8]) -> Self {
        let (n, m, v) = (params.n, params.m, params.v());
        let p2 = (0..v).flat_map(|row| (v..n).map(move |col| (row, col)));
        let positions: Vec<_> = upper_triangle(0, v).chain(p2).collect();
        let stream = keystream(params, public_seed, &[0; AES_BYTES], positions.len() * m / 2);
        let mut map = Self { params: *params, entries: vec![0; n * n * m] };
        map.load(positions.into_iter(), &stream);
        map
    }

    /// P·x, as n vectors of m elements.
    pub(super) fn times(&self, x: &[u8]) -> Vec<Vec<u8>> {
        let Params { n, m, .. } = self.params;
        let mut product = vec![vec![0; m]; n];
        for (row, col) in upper_triangle(0, n) {
            add_scaled(&mut product[row], x[col], self.entry(row, col));
        }
        product
    }

    fn load(&mut self, positions: impl Iterator<Item = (usize, usize)>, packed: &[u8]) {
        let Params { n, m, .. } = self.params;
        for ((row, col), entry) in positions.zip(packed.chunks(m / 2)) {
            self.entries[(row * n + col) * m..][..m].copy_from_slice(&unpack(entry, m));
        }
    }
}

/// The positions start ≤ row ≤ col < end, by rows.
pub(super) fn upper_triangle(start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
    (start..end).flat_map(move |row| (row..end).map(move |col| (row, col)))
}

/// The sum of the `vectors`, each times its element of `x`.
pub(super) fn dot(x: &[u8], vectors: &[Vec<u8>]) -> Vec<u8> {
    let mut sum = vec![0; vectors[0].len()];
    for (&scalar, vector) in x.iter().zip(vectors) {
        add_scaled(&mut sum, scalar, vector);
    }
    sum
}
