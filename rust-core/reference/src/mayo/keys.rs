//! MAYO's key generation: TrapGen in section 3.3 of *PoMFRIT*.

use super::public_map::{dot, upper_triangle};
use super::symmetric::{AES_BYTES, shake256};
use super::{Params, PublicMap};
use crate::gf16::{add_scaled, pack, unpack};

/// The public key of `secret_seed`: the public seed, then the P3 that makes P vanish on the oil space.
pub fn keygen(params: &Params, secret_seed: &[u8]) -> Vec<u8> {
    let mut public_key = shake256(&[secret_seed], AES_BYTES);
    let map = PublicMap::without_p3(params, &public_key);
    let basis = oil_basis(params, secret_seed);
    let products: Vec<_> = basis.iter().map(|oil| map.times(oil)).collect();

    // P3 is Oᵀ P1 O + Oᵀ P2 with its lower triangle folded onto the upper.
    for (row, col) in upper_triangle(0, params.o) {
        let mut entry = dot(&basis[row], &products[col]);
        if row != col {
            add_scaled(&mut entry, 1, &dot(&basis[col], &products[row]));
        }
        public_key.extend(pack(&entry));
    }
    public_key
}

/// The secret matrix O, as v = n − o rows of o elements.
pub fn oil_matrix(params: &Params, secret_seed: &[u8]) -> Vec<Vec<u8>> {
    assert_eq!(secret_seed.len(), params.salt_bytes, "wrong length for a secret seed");
    let count = params.v() * params.o;
    let stream = shake256(&[secret_seed], AES_BYTES + count.div_ceil(2));
    unpack(&stream[AES_BYTES..], count).chunks(params.o).map(<[u8]>::to_vec).collect()
}

/// The o columns of (O; I), which span the oil space.
pub(super) fn oil_basis(params: &Params, secret_seed: &[u8]) -> Vec<Vec<u8>> {
    let matrix = oil_matrix(params, secret_seed);
    let column = |c: usize| {
        let unit = (0..params.o).map(|row| u8::from(row == c));
        matrix.iter().map(|row| row[c]).chain(unit).collect()
    };
    (0..params.o).map(column).collect()
}
