//! The exports behind `pqveil/linkable`. A `message` is a saved hasher, and a `handle` names a prepared ring.

mod rings;

use pqveil_export::export;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::message::{Signed, message_digest, message_hasher};
use pqveil_schemes::linkable::{self, KeyScheme, Link, MemberKey, Profile, Ring};

use crate::keys::{KeyName, seed};
use crate::reply::Hex;

crate::ring_handle_exports!(Ring);
crate::text_exports!(KeyScheme, Kind::SigningKey, Kind::VerifyingKey);
crate::absorb_export!(message_hasher());

/// A new secret key.
#[export]
fn generate(randomness: &[u8]) -> Secret<u8> {
    MemberKey::encode(seed(randomness))
}

/// Checks a secret key, and gives its public key.
#[export]
fn read_secret_key(key: &[u8]) -> Result<Secret<u8>> {
    Ok(MemberKey::from_bytes(key)?.public_key())
}

/// No key stays here between calls, so there is nothing to wipe.
#[export]
fn forget_secret_key(_key: &[u8]) {}

/// Checks a public key.
#[export]
fn read_public_key(key: &[u8]) -> Result<KeyName> {
    linkable::read_public_key(key).map(|_| KeyName::new(KeyScheme.name(), key))
}

/// A key's tag in a scope.
#[export]
fn tag(key: &[u8], scope: &[u8]) -> Result<Hex> {
    Ok(Hex(MemberKey::from_bytes(key)?.tag(scope)))
}

/// Whether a public key is a member.
#[export]
fn ring_has(handle: u32, key: &[u8]) -> Result<bool> {
    Ok(ring(handle).has(linkable::read_public_key(key)?))
}

/// A signature. Only a linkable one reads the `scope`.
#[export]
#[expect(clippy::too_many_arguments, reason = "only bytes, numbers and flags cross the boundary")]
fn sign(
    key: &[u8],
    handle: u32,
    profile: &str,
    is_linkable: bool,
    scope: &[u8],
    message: &[u8],
    context: &[u8],
    randomness: &[u8],
) -> Result<Vec<u8>> {
    let (key, signed) =
        (MemberKey::from_bytes(key)?, Signed { message_digest: &message_digest(message), context });
    linkable::sign(
        &key,
        &ring(handle),
        Profile::named(profile)?,
        is_linkable.then_some(scope),
        signed,
        seed(randomness),
    )
}

/// Whether a signature is valid. Only a linkable one reads the `scope` and the `tag`.
#[export]
#[expect(clippy::too_many_arguments, reason = "only bytes, numbers and flags cross the boundary")]
fn verify(
    handle: u32,
    profile: Option<String>,
    is_linkable: bool,
    scope: &[u8],
    tag: &[u8],
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<bool> {
    let only = profile.as_deref().map(Profile::named).transpose()?;
    let profiles = if only.is_some() { only.as_slice() } else { Profile::ALL };
    let signed = Signed { message_digest: &message_digest(message), context };
    Ok(linkable::verify(
        &ring(handle),
        profiles,
        is_linkable.then_some(Link { scope, tag }),
        signed,
        signature,
    ))
}
