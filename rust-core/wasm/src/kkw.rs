//! The exports behind `pqveil/kkw`. A `message` is a saved hasher.

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::kkw::{DIGEST_BYTES, Set, SigningKey, VerifyingKey};

use crate::keys::seed;

crate::signing_key_exports!(Set);
crate::absorb_export!(Sponge::shake256());

fn digest(saved: &[u8]) -> Vec<u8> {
    Sponge::shake256().resume(saved).bytes(DIGEST_BYTES)
}

/// A new secret key.
#[export]
fn generate(scheme: &str, randomness: &[u8]) -> Result<Secret<u8>> {
    Ok(SigningKey::encode(Set::named(scheme)?, seed(randomness)))
}

/// A signature.
#[export]
fn sign(key: &[u8], message: &[u8], context: &[u8], randomness: &[u8]) -> Result<Vec<u8>> {
    Ok(secret_key(key)?.sign(&digest(message), context, seed(randomness)))
}

/// Whether a signature is valid.
#[export]
fn verify(key: &[u8], message: &[u8], context: &[u8], signature: &[u8]) -> Result<bool> {
    Ok(public_key(key)?.verify(&digest(message), context, signature))
}
