//! Linkable rings: making a key, finding it in a ring, and signing with and without a tag.

use pqveil_schemes::blocks::format::{Kind, Scheme};
use pqveil_schemes::blocks::message::Signed;
use pqveil_schemes::linkable::{self, Collector, KeyScheme, Link, MemberKey, Profile, Ring, RingReader};

use crate::marks::{public, publish, secret};

/// More than one group of 512, so that a high digit of the position counts.
const RING_SIZE: usize = 600;
const SCOPE: &[u8] = b"scope";

/// The ring of a public key and of strangers, who need no secret.
fn ring_around(public_key: &[u8]) -> Ring {
    let header = KeyScheme.header(Kind::VerifyingKey);
    let mut collector = Collector::new(false, RING_SIZE);
    collector.add_keys(public_key).unwrap();
    for _ in 1..RING_SIZE {
        collector.add_keys(&[&header[..], &public::<{ linkable::MEMBER_BYTES }>()].concat()).unwrap();
    }
    let prefix = collector.finish().unwrap();
    let members: Vec<u8> = collector.members().flatten().copied().collect();
    let mut reader = RingReader::new(&prefix, prefix.len() + members.len()).unwrap();
    reader.extend(&members).unwrap();
    reader.finish()
}

/// The signer derives its own public key afresh, so that key and its position are marked.
pub fn run(mode: &str) {
    let stored = MemberKey::encode(&secret());
    let key = MemberKey::from_bytes(&stored).unwrap();
    let ring = ring_around(&publish(&key.public_key()));
    let scope = (mode == "tagged").then_some(SCOPE);
    let signed = Signed { message_digest: &public(), context: b"context" };
    let signature =
        linkable::sign(&key, &ring, Profile::named("fast").unwrap(), scope, signed, &secret()).unwrap();

    let tag = key.tag(SCOPE);
    let link = scope.map(|scope| Link { scope, tag: &tag });
    assert!(linkable::verify(&ring, Profile::ALL, link, signed, &publish(&signature)));
}
