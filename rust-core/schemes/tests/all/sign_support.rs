//! The fast signer and verifier, on the reference's keys and statements.

use pqveil_reference::sign::{self as reference, SecretKey, Statement};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::signature::{self, Profile, Ring, Signed, Signers, SigningKey, VerifyingKey};

fn with_signed<T>(statement: &Statement, action: impl FnOnce(Signed) -> T) -> T {
    let mut digest = [0; signature::MESSAGE_DIGEST_BYTES];
    signature::message_hasher().absorb(&statement.message).squeeze(&mut digest);
    action(Signed { message_digest: &digest, context: &statement.context })
}

fn ring(statement: &Statement) -> Option<Ring> {
    let is_ring = matches!(statement.signers, reference::Signers::Ring(_));
    is_ring.then(|| Ring::from_bytes(&statement.signers.to_bytes()).unwrap())
}

pub fn sign(
    key: &SecretKey,
    profile: &reference::Profile,
    statement: &Statement,
    randomness: &[u8; 32],
) -> Vec<u8> {
    let key = SigningKey::from_bytes(&key.to_bytes()).unwrap();
    let (ring, profile) = (ring(statement), Profile::named(profile.name).unwrap());
    with_signed(statement, |signed| {
        signature::sign(&key, ring.as_ref(), profile, signed, randomness).unwrap()
    })
}

pub fn verify(statement: &Statement, bytes: &[u8]) -> bool {
    let check = |signers: Signers| {
        with_signed(statement, |signed| signature::verify(signers, Profile::ALL, signed, bytes))
    };
    match &ring(statement) {
        Some(ring) => check(Signers::AnyOf(ring)),
        None => check(Signers::One(&VerifyingKey::from_bytes(&statement.signers.to_bytes()).unwrap())),
    }
}
