//! MAYO's preimage sampling: SPre in section 3.3 of *PoMFRIT*, with the caller's coins.

use super::equation::Equation;
use super::keys::oil_basis;
use super::linear_system::solve;
use super::public_map::dot;
use super::{Params, PublicMap, keygen};
use crate::gf16::{add_scaled, unpack};

/// An expanded secret key.
pub struct Trapdoor {
    /// What [`keygen`] gives.
    pub public_key: Vec<u8>,
    params: Params,
    map: PublicMap,
    basis: Vec<Vec<u8>>,
}

impl Trapdoor {
    /// The key of `secret_seed`.
    pub fn new(params: &Params, secret_seed: &[u8]) -> Self {
        let public_key = keygen(params, secret_seed);
        let map = PublicMap::expand(params, &public_key);
        Self { public_key, params: *params, map, basis: oil_basis(params, secret_seed) }
    }

    /// An s with T\*(s) = `target`, and the number of linear systems tried. `coins` gives a numbered attempt as
    /// many bytes as it asks for.
    pub fn preimage(&self, target: &[u8], coins: impl Fn(u8, usize) -> Vec<u8>) -> (Vec<u8>, usize) {
        self.solve(&Equation::without_linear_term(&self.params, target), coins)
    }

    /// The vinegar of each of the k vectors of `s`. Vectors with equal vinegar differ by one of the oil space.
    pub fn vinegar(&self, s: &[u8]) -> Vec<Vec<u8>> {
        let (n, v) = (self.params.n, self.params.v());
        let oil: Vec<u8> = s.chunks(n).flat_map(|s_i| &s_i[v..]).copied().collect();
        let mut s = s.to_vec();
        add_oil(&self.params, &mut s, &self.basis, &oil);
        s.chunks(n).map(|s_i| s_i[..v].to_vec()).collect()
    }

    pub(super) fn solve(
        &self,
        equation: &Equation,
        coins: impl Fn(u8, usize) -> Vec<u8>,
    ) -> (Vec<u8>, usize) {
        let Self { params, map, basis, .. } = self;
        for counter in 0..=u8::MAX {
            let mut s = starting_point(params, basis, |length| coins(counter, length));
            let columns = oil_columns(params, map, equation, basis, &s);
            if let Some(correction) = solve(&columns, &equation.residual(map, &s)) {
                add_oil(params, &mut s, basis, &correction);
                return (s, usize::from(counter) + 1);
            }
        }
        panic!("256 linear systems in a row lacked full rank");
    }
}

/// sᵢ = (vinegarᵢ; 0) + (O; I)·xᵢ, with the vinegar and the starting oil values x read from `coins`.
fn starting_point(params: &Params, basis: &[Vec<u8>], coins: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
    let (v, o, k) = (params.v(), params.o, params.k);
    let stream = coins(k * v.div_ceil(2) + (k * o).div_ceil(2));
    let (vinegar, oil) = stream.split_at(k * v.div_ceil(2));
    let padded = |packed: &[u8]| [unpack(packed, v), vec![0; o]].concat();
    let mut s: Vec<u8> = vinegar.chunks(v.div_ceil(2)).flat_map(padded).collect();
    add_oil(params, &mut s, basis, &unpack(oil, k * o));
    s
}

/// Adds (O; I)·xᵢ to each sᵢ.
fn add_oil(params: &Params, s: &mut [u8], basis: &[Vec<u8>], x: &[u8]) {
    for (s_i, x_i) in s.chunks_mut(params.n).zip(x.chunks(params.o)) {
        add_scaled(s_i, 1, &dot(x_i, basis));
    }
}

/// Column i·o + c is the change in the residual when the oil vector b = `basis[c]` is added to sᵢ:
/// z^ℓ(i,0) · Σᵣ b\[r\]·λᵣ + Σⱼ z^ℓ(i,j) · (bᵀ P sⱼ + sⱼᵀ P b). These changes add up linearly because P
/// vanishes on the oil space.
fn oil_columns(
    params: &Params,
    map: &PublicMap,
    equation: &Equation,
    basis: &[Vec<u8>],
    s: &[u8],
) -> Vec<Vec<u8>> {
    let p_s: Vec<_> = s.chunks(params.n).map(|s_j| map.times(s_j)).collect();
    let mut columns = vec![params.unreduced_zero(); params.k * params.o];
    for (c, b) in basis.iter().enumerate() {
        let p_b = map.times(b);
        let linear = dot(b, &equation.lambda);
        for (j, s_j) in s.chunks(params.n).enumerate() {
            let mut polar = dot(b, &p_s[j]);
            add_scaled(&mut polar, 1, &dot(s_j, &p_b));
            for i in 0..params.k {
                add_scaled(&mut columns[i * params.o + c][params.exponent(i, j)..], 1, &polar);
            }
        }
        for i in 0..params.k {
            add_scaled(&mut columns[i * params.o + c][params.exponent(i, 0)..], 1, &linear);
        }
    }
    columns.into_iter().map(|column| params.reduce(column)).collect()
}
