//! The exports behind `pqveil/sign` and `pqveil/ring`. Each returns a [`reply`], whose fields its comment lists.

use std::rc::Rc;

use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme, key_id};
use pqveil_schemes::signature::{
    self, KeyScheme, MESSAGE_DIGEST_BYTES, Profile, Ring, Signed, Signers, SigningKey, VerifyingKey,
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::KeyCache;
use crate::keys::seed;
use crate::reply::{fields, reply};
use crate::text_exports;

thread_local! {
    static SECRET_KEYS: KeyCache<SigningKey> = const { KeyCache::new(SigningKey::from_bytes) };
    static RINGS: KeyCache<Ring> = const { KeyCache::new(Ring::from_bytes) };
}

/// Only a plain signing may use this. The time that it saves would tell whether a ring's signer had signed lately.
fn cached_key(bytes: &[u8]) -> Result<Rc<SigningKey>> {
    SECRET_KEYS.with(|cache| cache.get(bytes))
}

fn ring(bytes: &[u8]) -> Result<Rc<Ring>> {
    RINGS.with(|cache| cache.get(bytes))
}

fn digest(saved: &[u8]) -> [u8; MESSAGE_DIGEST_BYTES] {
    let mut digest = [0; MESSAGE_DIGEST_BYTES];
    signature::message_hasher().resume(saved).squeeze(&mut digest);
    digest
}

fn check(
    signers: Signers,
    profile: Option<&str>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<Vec<u8>> {
    let only = profile.map(Profile::named).transpose()?;
    let profiles = if only.is_some() { only.as_slice() } else { Profile::ALL };
    let is_valid =
        signature::verify(signers, profiles, Signed { message_digest: &digest(message), context }, signature);
    fields(&[&[u8::from(is_valid)]])
}

text_exports!(KeyScheme, Kind::SigningKey, Kind::VerifyingKey);

/// The secret key.
#[wasm_bindgen]
pub fn generate(scheme: &str, randomness: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&SigningKey::encode(KeyScheme::named(scheme)?, seed(randomness))]))
}

/// The secret key again, and its public key.
#[wasm_bindgen]
pub fn read_secret_key(key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[key, SigningKey::from_bytes(key)?.public_key().bytes()]))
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
    reply(&|| fields(&[VerifyingKey::from_bytes(key)?.scheme.name().as_bytes(), &key_id(key)]))
}

/// The saved hasher of a message, after one more piece of it. Before the first, nothing is saved.
#[wasm_bindgen]
pub fn absorb(saved: &[u8], piece: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&signature::message_hasher().resume(saved).absorb(piece).save()]))
}

/// The signature, by a member of the ring unless that is empty. `message` is a saved hasher.
#[wasm_bindgen]
pub fn sign(
    key: &[u8],
    members: &[u8],
    profile: &str,
    message: &[u8],
    context: &[u8],
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| {
        let ring = (!members.is_empty()).then(|| ring(members)).transpose()?;
        let key = if ring.is_some() { Rc::new(SigningKey::from_bytes(key)?) } else { cached_key(key)? };
        let profile = Profile::named(profile)?;
        let signed = Signed { message_digest: &digest(message), context };
        fields(&[&signature::sign(&key, ring.as_deref(), profile, signed, seed(randomness))?])
    })
}

/// Whether the signature is valid.
#[wasm_bindgen]
pub fn verify(
    key: &[u8],
    profile: Option<String>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Vec<u8> {
    reply(&|| {
        check(Signers::One(&VerifyingKey::from_bytes(key)?), profile.as_deref(), message, context, signature)
    })
}

/// Whether the ring signature is valid.
#[wasm_bindgen]
pub fn verify_ring(
    members: &[u8],
    profile: Option<String>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Vec<u8> {
    reply(&|| check(Signers::AnyOf(&*ring(members)?), profile.as_deref(), message, context, signature))
}

/// The ring of some keys' encodings, one after another.
#[wasm_bindgen]
pub fn ring_from_keys(keys: &[u8]) -> Vec<u8> {
    reply(&|| {
        let mut rest = keys;
        let keys = std::iter::from_fn(|| (!rest.is_empty()).then(|| VerifyingKey::take(&mut rest)));
        fields(&[&Ring::encode("index", keys.enumerate())?])
    })
}

/// The ring in a file.
#[wasm_bindgen]
pub fn ring_from_text(file: &str) -> Vec<u8> {
    reply(&|| fields(&[&Ring::encode_text(file)?]))
}

/// The ring as a file.
#[wasm_bindgen]
pub fn ring_to_text(members: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&ring(members)?.to_text()?]))
}

/// The ring's id, its size and its scheme's name.
#[wasm_bindgen]
pub fn read_ring(members: &[u8]) -> Vec<u8> {
    reply(&|| {
        let ring = ring(members)?;
        fields(&[&key_id(members), &(ring.size() as u32).to_le_bytes(), ring.scheme.name().as_bytes()])
    })
}

/// Each member's public key.
#[wasm_bindgen]
pub fn ring_members(members: &[u8]) -> Vec<u8> {
    reply(&|| {
        let keys: Vec<Vec<u8>> = ring(members)?.members().collect();
        fields(&keys.iter().map(Vec::as_slice).collect::<Vec<_>>())
    })
}

/// Whether the key is a member.
#[wasm_bindgen]
pub fn ring_has(members: &[u8], key: &[u8]) -> Vec<u8> {
    reply(&|| fields(&[&[u8::from(ring(members)?.selector(&VerifyingKey::from_bytes(key)?).is_ok())]]))
}
