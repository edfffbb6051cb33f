//! The exports behind `pqveil/kkw`. A `message` is a saved hasher.

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::kkw::{DIGEST_BYTES, Set, SigningKey, VerifyingKey};

use crate::keys::{SignatureHeader, seed};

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

/// The length of a whole signature, if `start` has a header that this key writes.
#[export]
fn signature_bytes(key: &[u8], start: &[u8]) -> Result<Option<usize>> {
    Ok(public_key(key)?.signature_bytes(start))
}

/// What a signature's header claims, if it is one of this family's.
#[export]
fn read_signature_header(signature: &[u8]) -> Option<SignatureHeader> {
    let set = Set::ALL.iter().find(|set| signature.starts_with(&set.header(Kind::Signature)))?;
    Some(SignatureHeader { scheme: set.name(), profile: None, is_ring: false })
}
