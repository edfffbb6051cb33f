//! The exports behind `pqveil/mayo`. Each returns a [`reply`], whose fields its comment lists.

use std::rc::Rc;

use pqveil_primitives::symmetric::Sponge;
use pqveil_schemes::format::{Kind, Scheme, key_id};
use pqveil_schemes::mayo::{Set, SigningKey, VerifyingKey, standard};
use pqveil_schemes::{Code, Error, Result};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::KeyCache;
use crate::reply::{fields, reply};
use crate::text_exports;

thread_local! {
    static SECRET_KEYS: KeyCache<SigningKey> = const { KeyCache::new(SigningKey::from_bytes) };
    static PUBLIC_KEYS: KeyCache<VerifyingKey> = const { KeyCache::new(VerifyingKey::from_bytes) };
}

fn secret_key(bytes: &[u8]) -> Result<Rc<SigningKey>> {
    SECRET_KEYS.with(|cache| cache.get(bytes))
}

text_exports!(Set, Kind::SigningKey, Kind::VerifyingKey);

/// The secret key. There is enough `randomness` for the longest seed.
#[wasm_bindgen]
pub fn generate(scheme: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| {
        Set::named(scheme)
            .and_then(|set| fields(&[&SigningKey::encode(set, &randomness[..set.params.seed_bytes])?]))
    })
}

/// The secret key again, and its public key.
#[wasm_bindgen]
pub fn read_secret_key(key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[key, &secret_key(key)?.public_key()]))
}

/// Nothing.
#[wasm_bindgen]
pub fn forget_secret_key(key: &[u8]) -> Vec<u8> {
    reply(&|| {
        SECRET_KEYS.with(|cache| cache.forget(key));
        fields(&[])
    })
}

/// The scheme's name, and the key's id.
#[wasm_bindgen]
pub fn read_public_key(key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[VerifyingKey::decode(key)?.0.name().as_bytes(), &key_id(key)]))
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

/// The saved hasher of a message, after one more piece of it. Before the first, nothing is saved.
#[wasm_bindgen]
pub fn absorb(saved: &[u8], piece: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&Sponge::shake256().resume(saved).absorb(piece).save()]))
}

/// The signature. `message` is a saved hasher. Unless the randomizer `is_chosen`, it may be longer than is needed.
#[wasm_bindgen]
pub fn sign(key: &[u8], message: &[u8], randomizer: &[u8], is_chosen: bool) -> Vec<u8> {
    reply(&|| {
        let key = secret_key(key)?;
        let length = key.params().seed_bytes;
        if is_chosen && randomizer.len() != length {
            return Err(Error::new(
                Code::InvalidArgument,
                format!("randomizer must have {length} bytes for this key."),
            ));
        }
        let digest = Sponge::shake256().resume(message).bytes(key.params().digest_bytes);
        fields(&[&key.sign(&digest, &randomizer[..length])])
    })
}

/// Whether the signature is valid.
#[wasm_bindgen]
pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Vec<u8> {
    reply(&|| {
        let key = PUBLIC_KEYS.with(|cache| cache.get(key))?;
        let digest = Sponge::shake256().resume(message).bytes(key.set.params.digest_bytes);
        fields(&[&[u8::from(standard::verify_digest(&key.map, &digest, signature))]])
    })
}
