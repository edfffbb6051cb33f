//! The exports behind `pqveil/kkw`. Each returns a [`reply`], whose fields its comment lists.

use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::kkw::{DIGEST_BYTES, Set, SigningKey, VerifyingKey};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::reply::{fields, reply};

crate::signing_key_exports!(Set);
crate::absorb_export!();

fn digest(saved: &[u8]) -> Vec<u8> {
    Sponge::shake256().resume(saved).bytes(DIGEST_BYTES)
}

/// The secret key.
#[wasm_bindgen]
pub fn generate(scheme: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&SigningKey::encode(Set::named(scheme)?, seed(randomness))]))
}

/// The signature. `message` is a saved hasher.
#[wasm_bindgen]
pub fn sign(key: &[u8], message: &[u8], context: &[u8], randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&secret_key(key)?.sign(&digest(message), context, seed(randomness))]))
}

/// Whether the signature is valid.
#[wasm_bindgen]
pub fn verify(key: &[u8], message: &[u8], context: &[u8], signature: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&[u8::from(public_key(key)?.verify(&digest(message), context, signature))]]))
}
