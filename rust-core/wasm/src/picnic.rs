//! The exports behind `pqveil/picnic`.

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::picnic::{Set, SigningKey, VerifyingKey};

crate::signing_key_exports!(Set);

/// A new secret key. There is enough `randomness` for the longest one.
#[export]
fn generate(scheme: &str, randomness: &[u8]) -> Result<Secret<u8>> {
    Ok(SigningKey::generate(Set::named(scheme)?, randomness))
}

/// A key's standard bytes.
#[export]
fn key_to_raw(is_secret: bool, key: &[u8]) -> Result<Secret<u8>> {
    if is_secret { Ok(secret_key(key)?.raw()) } else { VerifyingKey::raw(key) }
}

/// A key's byte form.
#[export]
fn key_from_raw(is_secret: bool, scheme: &str, raw: &[u8]) -> Result<Secret<u8>> {
    let set = Set::named(scheme)?;
    if is_secret {
        SigningKey::encode(set, raw)
    } else {
        Ok(Secret::copy_of(&VerifyingKey::encode(set, raw)?))
    }
}

/// A signature. The message comes whole, since the standard hashes it twice.
#[export]
fn sign(key: &[u8], message: &[u8], randomizer: &[u8]) -> Result<Vec<u8>> {
    Ok(secret_key(key)?.sign(message, randomizer))
}

/// Whether a signature is valid.
#[export]
fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<bool> {
    Ok(public_key(key)?.verify(message, signature))
}

/// The length of a whole signature that begins as `start` does.
#[export]
fn signature_bytes(key: &[u8], start: &[u8]) -> Result<Option<usize>> {
    Ok(Some(public_key(key)?.signature_bytes(start)))
}
