//! Plain, ring, MAYO and Picnic signatures: making a key, expanding it and signing.

use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::signature::{self, AM2, Profile, Ring, Signed, Signers, SigningKey, VerifyingKey};
use pqveil_schemes::{mayo, picnic};

use crate::marks::{public, publish, secret, unmarked};

const CONTEXT: &[u8] = b"context";
const RING_SIZE: usize = 70;

fn signing_key() -> SigningKey {
    SigningKey::from_bytes(&SigningKey::encode(&AM2, &secret())).unwrap()
}

fn verifying_key(key: &SigningKey) -> pqveil_schemes::Result<VerifyingKey> {
    VerifyingKey::from_bytes(&publish(key.public_key().bytes()))
}

fn sign_and_verify(key: &SigningKey, ring: Option<&Ring>, signers: Signers, profile: &str) {
    let signed = Signed { message_digest: &public(), context: CONTEXT };
    let signature = signature::sign(key, ring, Profile::named(profile).unwrap(), signed, &secret()).unwrap();
    assert!(signature::verify(signers, Profile::ALL, signed, &publish(&signature)));
}

pub fn plain(profile: &str) {
    let key = signing_key();
    sign_and_verify(&key, None, Signers::One(&verifying_key(&key).unwrap()), profile);
}

/// The signer derives its own public key afresh, so that key and its position are marked.
pub fn ring(profile: &str) {
    let keys: Vec<SigningKey> = (0..RING_SIZE).map(|_| signing_key()).collect();
    let ring = Ring::from_bytes(&Ring::encode("index", keys.iter().map(verifying_key).enumerate()).unwrap())
        .unwrap();
    sign_and_verify(&keys[0], Some(&ring), Signers::AnyOf(&ring), profile);
}

pub fn mayo(set: &str) {
    let set = mayo::Set::named(set).unwrap();
    let (length, digest) = (set.params.seed_bytes, &public::<64>()[..set.params.digest_bytes]);
    let stored = mayo::SigningKey::encode(set, &secret::<64>()[..length]).unwrap();
    let key = mayo::SigningKey::from_bytes(&stored).unwrap();
    let signature = publish(&key.sign(digest, &secret::<64>()[..length]).unwrap());
    let key = mayo::VerifyingKey::from_bytes(&unmarked(&key.public_key())).unwrap();
    assert!(pqveil_schemes::blocks::trapdoor::standard::verify_digest(&key.map, digest, &signature));
}

pub fn picnic(set: &str) {
    let stored = picnic::SigningKey::generate(picnic::Set::named(set).unwrap(), &secret::<64>());
    let (key, message) = (picnic::SigningKey::from_bytes(&stored).unwrap(), public::<32>());
    let signature = publish(&key.sign(&message, &secret::<64>()));
    assert!(
        picnic::VerifyingKey::from_bytes(&unmarked(&key.public_key())).unwrap().verify(&message, &signature)
    );
}
