//! A member's secret, its public key and its tags.

use pqveil_primitives::secret::Secret;
use pqveil_proofs::gadgets::keyed_hash::{KEY_BYTES, Layout, Separator};

use crate::Result;
use crate::blocks::format::{Kind, Scheme, seal_seed, unseal_seed};
use crate::blocks::tags::{TAG_BYTES, published, separator};

/// The length of a public key without its header. A shorter one would sell two votes for a collision.
pub const MEMBER_BYTES: usize = TAG_BYTES;

/// The one scheme of members' keys and of their rings.
pub struct KeyScheme;

impl Scheme for KeyScheme {
    const ALL: &'static [&'static Self] = &[&Self];

    fn id(&self) -> u8 {
        124
    }

    fn name(&self) -> &'static str {
        "linkable"
    }
}

pub(super) fn key_separator() -> Separator {
    separator(Layout::Narrow, b"pqveilM1", &[])
}

pub(super) fn tag_separator(scope: &[u8]) -> Separator {
    separator(Layout::Narrow, b"pqveilT1", &[scope])
}

/// A member's secret k.
pub struct MemberKey<'a>(pub(super) &'a [u8]);

impl<'a> MemberKey<'a> {
    /// The encoding of the key that begins this `randomness`.
    pub fn encode(randomness: &[u8; 32]) -> Secret<u8> {
        seal_seed(KeyScheme.header(Kind::SigningKey), &randomness[..KEY_BYTES])
    }

    /// Parses a key.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        unseal_seed::<KeyScheme>(Kind::SigningKey, bytes, |_| KEY_BYTES).map(|(_, secret)| Self(secret))
    }

    /// Its public key without a header. While it signs, which member that is stays secret.
    pub(super) fn member(&self) -> Secret<u8> {
        Secret::copy_of(&key_separator().hash(self.0, &[])[..MEMBER_BYTES])
    }

    /// The encoding of its public key.
    pub fn public_key(&self) -> Secret<u8> {
        Secret::concat(&[&KeyScheme.header(Kind::VerifyingKey), &self.member()])
    }

    /// Its tag in a `scope`.
    pub fn tag(&self, scope: &[u8]) -> Vec<u8> {
        published(&tag_separator(scope).hash(self.0, &[]), TAG_BYTES)
    }
}

/// Parses a public key, and gives it without its header.
pub fn read_public_key(bytes: &[u8]) -> Result<&[u8; MEMBER_BYTES]> {
    let kind = Kind::VerifyingKey;
    let member = kind.exactly(KeyScheme.expect_header(kind, bytes)?, MEMBER_BYTES)?;
    Ok(member.first_chunk().expect("a whole key"))
}
