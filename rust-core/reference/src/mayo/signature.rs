//! Signing and verification.

use super::equation::Equation;
use super::keys::oil_basis;
use super::linear_system::solve;
use super::public_map::dot;
use super::symmetric::shake256;
use super::{Params, PublicMap, keygen};
use crate::gf16::{add_scaled, pack, unpack};

/// The signature of `message`: s packed, then the salt. NIST's vectors use a `randomizer` of
/// `salt_bytes` bytes.
pub fn sign(params: &Params, secret_seed: &[u8], message: &[u8], randomizer: &[u8]) -> Vec<u8> {
    sign_counting_attempts(params, secret_seed, message, randomizer).0
}

/// As [`sign`], with the number of linear systems tried: 1 when the first has full rank.
pub fn sign_counting_attempts(
    params: &Params,
    secret_seed: &[u8],
    message: &[u8],
    randomizer: &[u8],
) -> (Vec<u8>, usize) {
    let map = PublicMap::expand(params, &keygen(params, secret_seed));
    let basis = oil_basis(params, secret_seed);
    let digest = shake256(&[message], params.digest_bytes);
    let salt = shake256(&[&digest, randomizer, secret_seed], params.salt_bytes);
    let equation = Equation::derive(params, &digest, &salt);

    for counter in 0..=u8::MAX {
        let mut s = starting_point(params, &basis, &[&digest, &salt, secret_seed, &[counter]]);
        let columns = oil_columns(params, &map, &equation, &basis, &s);
        if let Some(correction) = solve(&columns, &equation.residual(&map, &s)) {
            add_oil(params, &mut s, &basis, &correction);
            return ([pack(&s), salt].concat(), usize::from(counter) + 1);
        }
    }
    panic!("256 linear systems in a row lacked full rank");
}

/// Whether `signature` signs `message`. A key or signature of the wrong length gives `false`.
pub fn verify(params: &Params, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let s_bytes = (params.k * params.n).div_ceil(2);
    if public_key.len() != PublicMap::key_bytes(params) || signature.len() != s_bytes + params.salt_bytes {
        return false;
    }
    let (packed, salt) = signature.split_at(s_bytes);
    let s = unpack(packed, params.k * params.n);
    let equation = Equation::derive(params, &shake256(&[message], params.digest_bytes), salt);
    equation.residual(&PublicMap::expand(params, public_key), &s).iter().all(|&element| element == 0)
}

/// sᵢ = (vinegarᵢ; 0) + (O; I)·xᵢ, with the vinegar and the starting oil values x hashed from `seed`.
fn starting_point(params: &Params, basis: &[Vec<u8>], seed: &[&[u8]]) -> Vec<u8> {
    let (v, o, k) = (params.v(), params.o, params.k);
    let stream = shake256(seed, k * v.div_ceil(2) + (k * o).div_ceil(2));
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
