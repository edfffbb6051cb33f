//! Linkable rings against the reference. The API tests give its forgeries to the shipped module.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::flaw::Flaw;
use pqveil_reference::hash;
use pqveil_reference::linkable::{self as plain, PROFILES, Statement};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::blocks::message::Signed;
use pqveil_schemes::linkable::{self, Link, MemberKey, PREFIX_BYTES, Profile, Ring, RingReader};

const KEY: plain::MemberKey = plain::MemberKey([1; 24]);
const RANDOMNESS: [u8; 32] = [2; 32];

fn example(size: usize, position: usize) -> Statement {
    Statement::example(&KEY, plain::Ring::around(&KEY.member(), size, position), Flaw::None)
}

fn prepare(ring: &plain::Ring) -> Ring {
    let bytes = ring.to_bytes();
    let mut reader = RingReader::new(&bytes[..PREFIX_BYTES], bytes.len()).unwrap();
    reader.extend(&bytes[PREFIX_BYTES..]).unwrap();
    reader.finish()
}

/// Requires the fast signer to make the reference's signature, and the fast verifier to accept it. Gives its length.
fn check_signature(statement: &Statement) -> usize {
    let (stored, ring) = (KEY.to_bytes(), prepare(&statement.ring));
    let (key, profile) =
        (MemberKey::from_bytes(&stored).unwrap(), Profile::named(statement.profile.name).unwrap());
    let message_digest = &hash::message(statement.message).try_into().unwrap();
    let signed = Signed { message_digest, context: statement.context };
    let link = statement.link.as_ref().map(|link| Link { scope: link.scope.as_bytes(), tag: &link.tag });
    let signature =
        linkable::sign(&key, &ring, profile, link.map(|link| link.scope), signed, &RANDOMNESS).unwrap();
    assert!(
        signature == statement.sign(&KEY, &RANDOMNESS),
        "the signatures differ, in a ring of {}",
        ring.size()
    );
    assert!(linkable::verify(&ring, &[profile], link, signed, &signature), "in a ring of {}", ring.size());
    signature.len()
}

#[test]
fn keys_and_tags_match() {
    let stored = MemberKey::encode(&[1; 32]);
    assert_eq!(*stored, KEY.to_bytes());
    let key = MemberKey::from_bytes(&stored).unwrap();
    assert_eq!(*key.public_key(), KEY.public_key());
    for scope in ["a", "https://polls.example/déjeuner"] {
        assert_eq!(key.tag(scope.as_bytes()), KEY.tag(scope, Flaw::None));
    }
}

#[test]
fn each_profile_matches_in_both_kinds() {
    let lengths = PROFILES.map(|profile| {
        let statement = Statement { profile, ..example(13, 10) };
        [check_signature(&statement), check_signature(&statement.unlinkable())]
    });
    assert_eq!(lengths, [[12_601, 9_601], [10_502, 8_102], [9_060, 7_060]]);
}

/// On keys no weight is zero, so a signature depends on every member's term of the sum, wherever the signer is.
#[test]
fn the_pass_matches_the_plain_sum_across_its_boundaries() {
    for size in [1, 64, 65, 513, 4_097] {
        check_signature(&example(size, size - 1).unlinkable());
    }
}
