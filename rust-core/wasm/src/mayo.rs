//! The exports behind `pqveil/mayo`. Each returns a [`reply`], whose fields its comment lists.

use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::trapdoor::standard;
use pqveil_schemes::mayo::{Set, SigningKey, VerifyingKey};
use pqveil_schemes::{Code, Error};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{fields, reply};

crate::signing_key_exports!(Set);
crate::absorb_export!();

/// The secret key. There is enough `randomness` for the longest seed.
#[wasm_bindgen]
pub fn generate(scheme: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        Set::named(scheme)
            .and_then(|set| fields(&[&SigningKey::encode(set, &randomness[..set.params.seed_bytes])?]))
    })
}

/// The standard bytes.
#[wasm_bindgen]
pub fn key_to_raw(is_secret: bool, key: &[u8]) -> Vec<u8> {
    reply(&|| {
        if is_secret { fields(&[secret_key(key)?.raw()]) } else { fields(&[VerifyingKey::decode(key)?.1]) }
    })
}

/// The byte form.
#[wasm_bindgen]
pub fn key_from_raw(is_secret: bool, scheme: &str, raw: &[u8]) -> Vec<u8> {
    reply(&|| {
        let set = Set::named(scheme)?;
        if is_secret {
            fields(&[&SigningKey::encode(set, raw)?])
        } else {
            fields(&[&VerifyingKey::encode(set, raw)?])
        }
    })
}

/// The signature. `message` is a saved hasher. Unless the randomizer `is_chosen`, it may be longer than is needed.
#[wasm_bindgen]
pub fn sign(key: &[u8], message: &[u8], randomizer: &[u8], is_chosen: bool) -> Vec<u8> {
    reply(&|| {
        let params = secret_key(key)?.params();
        let length = params.seed_bytes;
        if is_chosen && randomizer.len() != length {
            return Err(Error::new(
                Code::InvalidArgument,
                format!("randomizer must have {length} bytes for this key."),
            ));
        }
        let digest = Sponge::shake256().resume(message).bytes(params.digest_bytes);
        fields(&[
            &SECRET_KEYS.with(|keys| keys.sign_with(key, |key| key.sign(&digest, &randomizer[..length])))?
        ])
    })
}

/// Whether the signature is valid.
#[wasm_bindgen]
pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Vec<u8> {
    reply(&|| {
        let key = public_key(key)?;
        let digest = Sponge::shake256().resume(message).bytes(key.set.params.digest_bytes);
        fields(&[&[u8::from(standard::verify_digest(&key.map, &digest, signature))]])
    })
}
