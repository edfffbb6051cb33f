//! Keys, rings and signatures, byte for byte against the reference.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::sign::{
    self as reference, AM1, AM2, BALANCED, FAST, FUNCTIONS, Function, Profile, SHORT, SecretKey, Signers,
    Statement,
};
use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::signature::{KeyScheme, Ring, SigningKey, VerifyingKey};

use crate::sign_support::{sign, verify};

fn key(function: &'static Function) -> SecretKey {
    SecretKey::new(function, &[7; 32])
}

/// Gives the statement and the signature that both implementations make.
fn agreed(profile: &Profile, signers: Signers) -> (Statement, Vec<u8>) {
    let key = key(signers.function());
    let case = format!("{} with {} members", key.function.name, signers.members().len());
    let statement = Statement::example(signers);
    let signature = reference::sign(&key, profile, &statement, &[8; 32]);
    assert!(sign(&key, profile, &statement, &[8; 32]) == signature, "signatures differ in {case}");
    assert!(verify(&statement, &signature), "refused in {case}");
    (statement, signature)
}

#[test]
fn keys_and_rings_match() {
    for function in FUNCTIONS {
        let keys: Vec<SecretKey> = (0..20).map(|seed| SecretKey::new(function, &[seed; 32])).collect();
        let public_key = |key: &SecretKey| {
            VerifyingKey::from_bytes(SigningKey::from_bytes(&key.to_bytes()).unwrap().public_key().bytes())
                .unwrap()
        };
        for key in &keys {
            assert_eq!(
                *SigningKey::encode(KeyScheme::named(function.name).unwrap(), &key.seed),
                key.to_bytes()
            );
            assert_eq!(public_key(key).bytes(), key.alone().to_bytes());
        }
        let ring = Ring::encode("index", keys.iter().map(|key| Ok(public_key(key))).enumerate()).unwrap();
        assert_eq!(ring, Signers::ring(keys.into_iter().map(|key| key.y).collect()).to_bytes());
    }
}

#[test]
fn keys_and_rings_refuse_trit_bytes_past_242() {
    for key in FUNCTIONS.map(key) {
        for byte in 242..=255 {
            let ending = |signers: Signers| [signers.to_bytes().split_last().unwrap().1, &[byte]].concat();
            assert_eq!(VerifyingKey::from_bytes(&ending(key.alone())).is_ok(), byte == 242);
            assert_eq!(Ring::from_bytes(&ending(key.among(2))).is_ok(), byte == 242);
        }
    }
}

/// A share needs a second batch of trits at 31 members in am2 and at 93 in am1. At 130 the weights need a second block.
#[test]
fn fast_signatures_match_alone_and_in_rings() {
    for (key, sizes) in [(key(&AM2), [1, 2, 30, 31, 130].as_slice()), (key(&AM1), &[2, 93])] {
        for signers in [key.alone()].into_iter().chain(sizes.iter().map(|&size| key.among(size))) {
            let (statement, signature) = agreed(&FAST, signers);
            assert!(reference::verify(&statement, &signature));
        }
    }
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and the profiles share their code")]
fn a_balanced_signature_matches() {
    agreed(&BALANCED, key(&AM2).among(2));
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and the profiles share their code")]
fn a_short_signature_matches() {
    agreed(&SHORT, key(&AM2).alone());
}
