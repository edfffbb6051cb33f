//! The exports behind `pqveil/sign` and `pqveil/ring`. A `message` is a saved hasher, and a `handle` names a prepared ring.

use std::rc::Rc;

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme, key_id};
use pqveil_schemes::blocks::message::message_digest;
use pqveil_schemes::signature::{self, KeyScheme, Profile, Ring, Signed, Signers, SigningKey, VerifyingKey};

use crate::cache::KeyCache;
use crate::keys::{KeyName, SignatureHeader, seed};
use crate::reply::{Hex, List, Text};

thread_local! {
    static SECRET_KEYS: KeyCache<SigningKey> = const { KeyCache::new(SigningKey::from_bytes) };
}

/// Only a plain signing may use this. The time that it saves would tell whether a ring's signer had signed lately.
fn cached_key(bytes: &[u8]) -> Result<Rc<SigningKey>> {
    SECRET_KEYS.with(|cache| cache.get(bytes))
}

fn check(
    signers: Signers,
    profile: Option<&str>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<bool> {
    let only = profile.map(Profile::named).transpose()?;
    let profiles = if only.is_some() { only.as_slice() } else { Profile::ALL };
    Ok(signature::verify(
        signers,
        profiles,
        Signed { message_digest: &message_digest(message), context },
        signature,
    ))
}

crate::ring_handle_exports!(Ring);
crate::text_exports!(KeyScheme, Kind::SigningKey, Kind::VerifyingKey);
crate::absorb_export!(signature::message_hasher());

/// A new secret key.
#[export]
fn generate(scheme: &str, randomness: &[u8]) -> Result<Secret<u8>> {
    Ok(SigningKey::encode(KeyScheme::named(scheme)?, seed(randomness)))
}

/// Checks a secret key, and gives its public key.
#[export]
fn read_secret_key(key: &[u8]) -> Result<Vec<u8>> {
    Ok(SigningKey::from_bytes(key)?.public_key().bytes().to_vec())
}

/// Wipes a secret key's expansion.
#[export]
fn forget_secret_key(key: &[u8]) {
    SECRET_KEYS.with(|cache| cache.forget(key));
}

/// Checks a public key.
#[export]
fn read_public_key(key: &[u8]) -> Result<KeyName> {
    Ok(KeyName::new(VerifyingKey::from_bytes(key)?.scheme.name(), key))
}

/// A signature, by a member of the ring if there is one.
#[export]
fn sign(
    key: &[u8],
    handle: Option<u32>,
    profile: &str,
    message: &[u8],
    context: &[u8],
    randomness: &[u8],
) -> Result<Vec<u8>> {
    let ring = handle.map(ring);
    let key = if ring.is_some() { Rc::new(SigningKey::from_bytes(key)?) } else { cached_key(key)? };
    let profile = Profile::named(profile)?;
    let signed = Signed { message_digest: &message_digest(message), context };
    signature::sign(&key, ring.as_deref(), profile, signed, seed(randomness))
}

/// Whether a signature is valid.
#[export]
fn verify(
    key: &[u8],
    profile: Option<String>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<bool> {
    check(Signers::One(&VerifyingKey::from_bytes(key)?), profile.as_deref(), message, context, signature)
}

/// Whether a ring signature is valid.
#[export]
fn verify_ring(
    handle: u32,
    profile: Option<String>,
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<bool> {
    check(Signers::AnyOf(&ring(handle)), profile.as_deref(), message, context, signature)
}

/// The length of a whole signature, if `start` has a header that this key writes.
#[export]
fn signature_bytes(key: &[u8], start: &[u8]) -> Result<Option<usize>> {
    Ok(Signers::One(&VerifyingKey::from_bytes(key)?).signature_bytes(start))
}

/// The length of a whole ring signature, if `start` has a header that this ring writes.
#[export]
fn ring_signature_bytes(handle: u32, start: &[u8]) -> Result<Option<usize>> {
    Ok(Signers::AnyOf(&ring(handle)).signature_bytes(start))
}

/// What a signature's header claims, if it is one of this family's.
#[export]
fn read_signature_header(signature: &[u8]) -> Option<SignatureHeader> {
    let (scheme, profile, is_ring) = signature::read_header(signature)?;
    Some(SignatureHeader { scheme: scheme.name(), profile: Some(profile.name()), is_ring })
}

/// The ring of some keys' encodings, one after another.
#[export]
fn ring_from_keys(keys: &[u8]) -> Result<Vec<u8>> {
    let mut rest = keys;
    let keys = std::iter::from_fn(|| (!rest.is_empty()).then(|| VerifyingKey::take(&mut rest)));
    Ring::encode("index", keys.enumerate())
}

/// The ring in a file.
#[export]
fn ring_from_text(file: &str) -> Result<Vec<u8>> {
    Ring::encode_text(file)
}

/// The ring as a file.
#[export]
fn ring_to_text(handle: u32) -> Result<Text> {
    Ok(Text(Secret::copy_of(&ring(handle).to_text()?)))
}

#[derive(Value)]
struct RingFacts {
    id: Hex,
    size: usize,
    scheme: &'static str,
}

/// Checks a ring's encoding, and prepares it under a handle.
#[export]
fn prepare_ring(handle: u32, encoding: &[u8]) -> Result<RingFacts> {
    let ring = Ring::from_bytes(encoding)?;
    // Its expansion has the members twice, once as a matrix.
    let bytes = 3 * encoding.len();
    RINGS.with(|rings| rings.make_room(bytes));
    let facts =
        RingFacts { id: Hex(key_id(encoding).to_vec()), size: ring.size(), scheme: ring.scheme.name() };
    RINGS.with(|rings| rings.insert(handle, bytes, ring));
    Ok(facts)
}

/// Each member's public key.
#[export]
fn ring_members(handle: u32) -> Result<List<Vec<u8>>> {
    Ok(List(ring(handle).members().collect()))
}

/// Whether a key is a member.
#[export]
fn ring_has(handle: u32, key: &[u8]) -> Result<bool> {
    Ok(ring(handle).selector(&VerifyingKey::from_bytes(key)?).is_ok())
}
