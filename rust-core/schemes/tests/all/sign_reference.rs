//! Keys, rings and signatures, byte for byte against the reference.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::sign::{
    self as reference, BALANCED, FAST, Profile, SHORT, SecretKey, Signers, Statement,
};
use pqveil_schemes::signature::{AM1, Ring, SigningKey, VerifyingKey};

use crate::sign_support::{sign, verify};

fn key() -> SecretKey {
    SecretKey::new(&[7; 32])
}

/// Gives the statement and the signature that both implementations make.
fn agreed(profile: &Profile, signers: Signers) -> (Statement, Vec<u8>) {
    let (members, statement) = (signers.members().len(), Statement::example(signers));
    let signature = reference::sign(&key(), profile, &statement, &[8; 32]);
    assert!(
        sign(&key(), profile, &statement, &[8; 32]) == signature,
        "signatures differ at {members} members"
    );
    assert!(verify(&statement, &signature), "refused at {members} members");
    (statement, signature)
}

#[test]
fn keys_and_rings_match() {
    let keys: Vec<SecretKey> = (0..20).map(|seed| SecretKey::new(&[seed; 32])).collect();
    let public_key = |key: &SecretKey| {
        VerifyingKey::from_bytes(SigningKey::from_bytes(&key.to_bytes()).unwrap().public_key().bytes())
            .unwrap()
    };
    for key in &keys {
        assert_eq!(*SigningKey::encode(&AM1, &key.seed), key.to_bytes());
        assert_eq!(public_key(key).bytes(), key.alone().to_bytes());
    }
    let ring = Ring::encode("index", keys.iter().map(|key| Ok(public_key(key))).enumerate()).unwrap();
    assert_eq!(ring, Signers::ring(keys.into_iter().map(|key| key.y).collect()).to_bytes());
}

#[test]
fn keys_and_rings_refuse_trit_bytes_past_242() {
    for byte in 242..=255 {
        let ending = |signers: Signers| [signers.to_bytes().split_last().unwrap().1, &[byte]].concat();
        assert_eq!(VerifyingKey::from_bytes(&ending(key().alone())).is_ok(), byte == 242);
        assert_eq!(Ring::from_bytes(&ending(key().among(2))).is_ok(), byte == 242);
    }
}

/// At 93 members a share needs a second batch of trits, and at 130 the weights need a second block.
#[test]
fn fast_signatures_match_alone_and_in_rings() {
    for signers in [key().alone()].into_iter().chain([1, 2, 27, 93, 130].map(|size| key().among(size))) {
        let (statement, signature) = agreed(&FAST, signers);
        assert!(reference::verify(&statement, &signature));
    }
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and the profiles share their code")]
fn a_balanced_signature_matches() {
    agreed(&BALANCED, key().among(2));
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and the profiles share their code")]
fn a_short_signature_matches() {
    agreed(&SHORT, key().alone());
}
