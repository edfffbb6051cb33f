//! KKW: making a key, expanding it and signing.

use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::kkw;

use crate::marks::{public, publish, secret, unmarked};

const CONTEXT: &[u8] = b"context";

pub fn run(set: &str) {
    let stored = kkw::SigningKey::encode(kkw::Set::named(set).unwrap(), &secret());
    let (key, digest) = (kkw::SigningKey::from_bytes(&stored).unwrap(), public::<{ kkw::DIGEST_BYTES }>());
    let signature = publish(&key.sign(&digest, CONTEXT, &secret()));
    assert!(
        kkw::VerifyingKey::from_bytes(&unmarked(key.public_key()))
            .unwrap()
            .verify(&digest, CONTEXT, &signature)
    );
}
