//! The standard signature of MAYO's round 3, byte for byte.

use pqveil_primitives::fields::gf16;
use pqveil_primitives::secret::{Secret, equal};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use super::{Params, PublicMap, Trapdoor};
use crate::{Error, Result};

fn shake(parts: &[&[u8]]) -> Sponge {
    let mut sponge = Sponge::shake256();
    for part in parts {
        sponge.absorb(part);
    }
    sponge
}

/// The packed target, and the vectors λ_r of the linear term.
fn equation(params: &Params, digest: &[u8], salt: &[u8]) -> (Vec<u8>, Secret<V128>) {
    let mut stream = shake(&[digest, salt]);
    let target = stream.bytes(params.target_bytes());
    let (mut key, mut iv) = ([0; 16], [0; 16]);
    stream.squeeze(&mut key);
    stream.squeeze(&mut iv);
    let count = if params.has_linear_term { params.n } else { 0 };
    (target, gf16::unpack_vectors(&(params.keystream)(&key, &iv, count * params.target_bytes()), params.m))
}

/// Signs a message's SHAKE256 `digest` with the `trapdoor` of `seed`. The `randomizer` has `params.seed_bytes` bytes.
///
/// A faulty signature can give the key away, so each is verified before it leaves.
pub fn sign_digest(trapdoor: &Trapdoor, seed: &[u8], digest: &[u8], randomizer: &[u8]) -> Result<Vec<u8>> {
    let params = trapdoor.map().params();
    let salt = shake(&[digest, randomizer, seed]).bytes(params.seed_bytes);
    let (target, linear) = equation(params, digest, &salt);
    let preimage =
        trapdoor.sample_with(&target, &linear, |attempt| shake(&[digest, &salt, seed, &[attempt]]));
    let signature = [&preimage[..], &salt].concat();
    let is_right = verify_digest(trapdoor.map(), digest, &signature) && params.is_intact();
    if is_right { Ok(signature) } else { Err(Error::fault()) }
}

/// Whether `signature` is valid.
#[must_use]
pub fn verify_digest(map: &PublicMap, digest: &[u8], signature: &[u8]) -> bool {
    let params = map.params();
    if signature.len() != params.signature_bytes() {
        return false;
    }
    let (preimage, salt) = signature.split_at(params.preimage_bytes());
    let (target, linear) = equation(params, digest, salt);
    equal(&map.evaluate_with(preimage, &linear).value, &target)
}
