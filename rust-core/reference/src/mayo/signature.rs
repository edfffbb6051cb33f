//! Signing and verification.

use super::equation::Equation;
use super::symmetric::shake256;
use super::{Params, PublicMap, Trapdoor};
use crate::gf16::{pack, unpack};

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
    sign_digest(params, secret_seed, &shake256(&[message], params.digest_bytes), randomizer)
}

/// As [`sign_counting_attempts`], for a message that is hashed already.
pub fn sign_digest(
    params: &Params,
    secret_seed: &[u8],
    digest: &[u8],
    randomizer: &[u8],
) -> (Vec<u8>, usize) {
    let salt = shake256(&[digest, randomizer, secret_seed], params.salt_bytes);
    let coins = |counter, length| shake256(&[digest, &salt, secret_seed, &[counter]], length);
    let (s, attempts) =
        Trapdoor::new(params, secret_seed).solve(&Equation::derive(params, digest, &salt), coins);
    ([pack(&s), salt].concat(), attempts)
}

/// Whether `signature` signs `message`. A key or signature of the wrong length gives `false`.
pub fn verify(params: &Params, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    verify_digest(params, public_key, &shake256(&[message], params.digest_bytes), signature)
}

/// As [`verify`], for a message that is hashed already.
pub fn verify_digest(params: &Params, public_key: &[u8], digest: &[u8], signature: &[u8]) -> bool {
    if public_key.len() != PublicMap::key_bytes(params) || signature.len() != params.signature_bytes() {
        return false;
    }
    let (packed, salt) = signature.split_at(signature.len() - params.salt_bytes);
    let s = unpack(packed, params.k * params.n);
    let equation = Equation::derive(params, digest, salt);
    equation.residual(&PublicMap::expand(params, public_key), &s).iter().all(|&element| element == 0)
}
