//! The exports behind `pqveil/mayo`. A `message` is a saved hasher.

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::trapdoor::standard;
use pqveil_schemes::mayo::{Set, SigningKey, VerifyingKey};
use pqveil_schemes::{Code, Error, Result};

crate::signing_key_exports!(Set);
crate::absorb_export!(Sponge::shake256());

/// A new secret key. There is enough `randomness` for the longest seed.
#[export]
fn generate(scheme: &str, randomness: &[u8]) -> Result<Secret<u8>> {
    let set = Set::named(scheme)?;
    SigningKey::encode(set, &randomness[..set.params.seed_bytes])
}

/// A key's standard bytes.
#[export]
fn key_to_raw(is_secret: bool, key: &[u8]) -> Result<Secret<u8>> {
    Ok(if is_secret {
        Secret::copy_of(secret_key(key)?.raw())
    } else {
        Secret::copy_of(VerifyingKey::decode(key)?.1)
    })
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

/// A signature. Unless the randomizer `is_chosen`, it may be longer than is needed.
#[export]
fn sign(key: &[u8], message: &[u8], randomizer: &[u8], is_chosen: bool) -> Result<Vec<u8>> {
    let params = secret_key(key)?.params();
    let length = params.seed_bytes;
    if is_chosen && randomizer.len() != length {
        return Err(Error::new(
            Code::InvalidArgument,
            format!("randomizer must have {length} bytes for this key."),
        ));
    }
    let digest = Sponge::shake256().resume(message).bytes(params.digest_bytes);
    SECRET_KEYS.with(|keys| keys.sign_with(key, |key| key.sign(&digest, &randomizer[..length])))
}

/// Whether a signature is valid.
#[export]
fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<bool> {
    let key = public_key(key)?;
    let digest = Sponge::shake256().resume(message).bytes(key.set.params.digest_bytes);
    Ok(standard::verify_digest(&key.map, &digest, signature))
}

/// The length of every signature by this key, since none has a header.
#[export]
fn signature_bytes(key: &[u8], _start: &[u8]) -> Result<Option<usize>> {
    Ok(Some(VerifyingKey::decode(key)?.0.params.signature_bytes()))
}
