//! The equation T\*(s) + Λ(s) = t that a signature solves.

use super::public_map::dot;
use super::symmetric::{AES_BYTES, keystream, shake256};
use super::{Params, PublicMap};
use crate::gf16::{add_scaled, unpack};

/// The parts of the equation that depend on the message and the salt.
pub struct Equation {
    params: Params,
    pub(super) target: Vec<u8>,
    /// n vectors of m elements, all zero in round 2.
    pub lambda: Vec<Vec<u8>>,
}

impl Equation {
    /// Hashes to the target t, then to the key and IV of the stream that holds λ.
    pub fn derive(params: &Params, digest: &[u8], salt: &[u8]) -> Self {
        let Params { n, m, .. } = *params;
        let hash = shake256(&[digest, salt], m / 2 + 2 * AES_BYTES);
        let (target, key_and_iv) = hash.split_at(m / 2);
        let (key, iv) = key_and_iv.split_at(AES_BYTES);
        let stream =
            if params.linear_term { keystream(params, key, iv, n * m / 2) } else { vec![0; n * m / 2] };
        let lambda = stream.chunks(m / 2).map(|packed| unpack(packed, m)).collect();
        Self { params: *params, target: unpack(target, m), lambda }
    }

    /// T\*(s) = `target`.
    pub fn without_linear_term(params: &Params, target: &[u8]) -> Self {
        Self { params: *params, target: target.to_vec(), lambda: vec![vec![0; params.m]; params.n] }
    }

    /// T\*(s) + Λ(s) + t, zero exactly for a solution. Λ(s) = Σᵢ z^ℓ(i,0) · Σᵣ sᵢ\[r\]·λᵣ mod f(z).
    pub fn residual(&self, map: &PublicMap, s: &[u8]) -> Vec<u8> {
        let params = &self.params;
        let mut sum = map.whipped_unreduced(s);
        for (i, s_i) in s.chunks(params.n).enumerate() {
            add_scaled(&mut sum[params.exponent(i, 0)..], 1, &dot(s_i, &self.lambda));
        }
        add_scaled(&mut sum, 1, &self.target);
        params.reduce(sum)
    }
}
