//! The exports behind `pqveil/picnic`. Each returns a [`reply`], whose fields its comment lists.

use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::picnic::{Set, SigningKey, VerifyingKey};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{fields, reply};

crate::signing_key_exports!(Set);

/// The secret key. There is enough `randomness` for the longest one.
#[wasm_bindgen]
pub fn generate(scheme: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&SigningKey::generate(Set::named(scheme)?, randomness)]))
}

/// The standard bytes.
#[wasm_bindgen]
pub fn key_to_raw(is_secret: bool, key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&if is_secret { secret_key(key)?.raw() } else { VerifyingKey::raw(key)? }]))
}

/// The byte form.
#[wasm_bindgen]
pub fn key_from_raw(is_secret: bool, scheme: &str, raw: &[u8]) -> Vec<u8> {
    reply(&|| match Set::named(scheme)? {
        set if is_secret => fields(&[&SigningKey::encode(set, raw)?]),
        set => fields(&[&VerifyingKey::encode(set, raw)?]),
    })
}

/// The signature. The message comes whole, since the standard hashes it twice.
#[wasm_bindgen]
pub fn sign(key: &[u8], message: &[u8], randomizer: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&secret_key(key)?.sign(message, randomizer)]))
}

/// Whether the signature is valid.
#[wasm_bindgen]
pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&[u8::from(public_key(key)?.verify(message, signature))]]))
}
