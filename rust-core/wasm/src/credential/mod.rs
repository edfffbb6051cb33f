//! The exports behind `pqveil/credential`. Those here read keys and secrets.
//!
//! The module `credential` has what holders and verifiers of credentials need. `credential-full` adds issuers and balances.
//!
//! A `schema`, a `policy` and `values` have the encodings of `docs/formats/credentials.md`. Between calls, a holder's
//! `state` is in its stored form.

#[cfg(feature = "credential-full")]
mod balance;
mod holder;
#[cfg(feature = "credential-full")]
mod issuer;

use std::rc::Rc;

use pqveil_export::{Value, export};
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::blocks::format::{self, Kind, Scheme};
use pqveil_schemes::credential::{HolderScheme, HolderSecret, IssuerPublicKey, Params};

use crate::cache::KeyCache;
use crate::keys::{KeyName, seed};
use crate::reply::{List, Text};

thread_local! {
    static PUBLIC_KEYS: KeyCache<IssuerPublicKey> = const { KeyCache::new(IssuerPublicKey::from_bytes) };
}

fn public_key(bytes: &[u8]) -> Result<Rc<IssuerPublicKey>> {
    PUBLIC_KEYS.with(|cache| cache.get(bytes))
}

crate::text_exports!(Params, Kind::IssuerSecretKey, Kind::IssuerPublicKey);

fn text(string: &str) -> Text {
    Text(Secret::copy_of(string.as_bytes()))
}

/// Checks a public key.
#[export]
fn read_public_key(key: &[u8]) -> Result<KeyName> {
    Ok(KeyName::new(public_key(key)?.params().name(), key))
}

#[derive(Value)]
struct AttributeFacts {
    name: Text,
    /// Its type's number in a schema.
    kind: u8,
    bits: usize,
    choices: List<Text>,
}

#[derive(Value)]
struct KeyFacts {
    name: Text,
    attributes: List<AttributeFacts>,
    is_wide: bool,
}

/// What a public key says, if it is of the expected sort.
#[export]
fn describe_key(key: &[u8], is_balance: bool) -> Result<KeyFacts> {
    let key = public_key(key)?;
    key.expect_balance(is_balance)?;
    let attributes = key.schema().attributes.iter().map(|attribute| AttributeFacts {
        name: text(&attribute.name),
        kind: attribute.kind as u8,
        bits: attribute.bits,
        choices: List(attribute.choices.iter().map(|choice| text(choice)).collect()),
    });
    Ok(KeyFacts { name: text(key.name()), attributes: List(attributes.collect()), is_wide: key.is_wide() })
}

/// A new holder's secret, which serves no issuer yet.
#[export]
fn generate_secret(randomness: &[u8]) -> Secret<u8> {
    HolderSecret::new(seed(randomness)).to_bytes()
}

/// Checks a holder's secret, and gives the name of its issuer, which is empty if it has none yet.
#[export]
fn read_secret(secret: &[u8]) -> Result<Text> {
    Ok(text(HolderSecret::from_bytes(secret)?.issuer))
}

/// The secret, tied to an issuer's `name`, unless it serves another.
#[export]
fn bind_secret(secret: &[u8], name: &str) -> Result<Secret<u8>> {
    Ok(HolderSecret::from_bytes(secret)?.serving(name)?.to_bytes())
}

/// A secret's text form.
#[export]
fn secret_to_text(secret: &[u8]) -> Result<Text> {
    format::to_text::<HolderScheme>(Kind::HolderSecret, secret).map(Text)
}

/// A secret's byte form.
#[export]
fn secret_from_text(text: &str) -> Result<Secret<u8>> {
    format::from_text::<HolderScheme>(Kind::HolderSecret, text)
}
