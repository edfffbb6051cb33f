//! A member's secret, its public key and its tags.

use super::{HASH_BYTES, KEY_SCHEME};
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::keyed_hash::{Call, KEY_BYTES, Layout, separator};
use crate::vole::lift;

/// The secret k.
#[derive(Clone, Copy)]
pub struct MemberKey(pub [u8; KEY_BYTES]);

impl MemberKey {
    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&format::header(Kind::SigningKey, KEY_SCHEME), &self.0[..]].concat())
    }

    /// What a ring has of it.
    pub fn member(&self) -> Vec<u8> {
        member_call(&lift(&self.0)).hash(HASH_BYTES)
    }

    /// The encoding of its public key.
    pub fn public_key(&self) -> Vec<u8> {
        [format::header(Kind::VerifyingKey, KEY_SCHEME), self.member()].concat()
    }

    /// Its tag in a `scope`.
    pub fn tag(&self, scope: &str, flaw: Flaw) -> Vec<u8> {
        tag_call(&lift(&self.0), scope, flaw).hash(HASH_BYTES)
    }
}

pub(super) fn member_call(k: &[u128]) -> Call {
    Call { separator: separator(Layout::Narrow, b"pqveilM1", &[], Flaw::None), k: k.to_vec(), a: Vec::new() }
}

pub(super) fn tag_call(k: &[u128], scope: &str, flaw: Flaw) -> Call {
    let separator = separator(Layout::Narrow, b"pqveilT1", &[("scope", scope.as_bytes())], flaw);
    Call { separator, k: k.to_vec(), a: Vec::new() }
}
