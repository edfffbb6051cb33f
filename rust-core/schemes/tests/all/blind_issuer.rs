//! What keeps an issuer's responses from giving its key away, or from serving as another key's.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use std::collections::HashSet;

use pqveil_reference::blind::{MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT};
use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::mayo::{self, MAYO1};
use pqveil_reference::{bits, gf16};

use crate::blind_support::Issuer;

/// Checks that no two of the answers' vectors share their vinegar, which is to differ by an oil vector.
fn check_vinegar_is_fresh(issuer: &Issuer, targets_and_randomness: [([u8; 40], u8); 8]) {
    let mut seen = HashSet::new();
    for (target, randomness) in targets_and_randomness {
        let s = issuer.preimage(&target, randomness);
        assert_eq!(issuer.reference.public.image(&s).1, target);
        for vinegar in issuer.reference.trapdoor.vinegar(&gf16::unpack(&s, MAYO1.k * MAYO1.n)) {
            assert!(seen.insert(vinegar), "two vectors differ by one of the oil space");
        }
    }
}

#[test]
fn answers_to_one_target_share_no_vinegar() {
    check_vinegar_is_fresh(&Issuer::fast(1), std::array::from_fn(|i| ([9; 40], i as u8)));
}

#[test]
fn answers_to_different_targets_share_no_vinegar_when_randomness_is_stuck() {
    let targets = std::array::from_fn(|i| {
        let mut target = [0; 40];
        bits::flip(&mut target, 319 * i / 7);
        (target, 0)
    });
    check_vinegar_is_fresh(&Issuer::fast(1), targets);
}

#[test]
fn the_vinegar_check_catches_the_papers_sampler() {
    let trapdoor = Issuer::fast(1).reference.trapdoor;
    let coins = |attempt: u8, length| pqveil_reference::rng::Rng::new(attempt.into()).bytes(length);
    let [a, b] = [1, 2].map(|element| trapdoor.preimage(&[element; 80], coins).0);
    assert_ne!(a, b);
    assert_eq!(trapdoor.vinegar(&a), trapdoor.vinegar(&b));
}

#[test]
fn one_seed_gives_each_scheme_its_own_trapdoor_and_never_the_plain_mayo_key() {
    let seed = [1; 32];
    let mut keys = HashSet::from([mayo::keygen(&MAYO1, &seed[..MAYO1.salt_bytes])]);
    for params in [MAYO1_FAST, MAYO1_BALANCED, MAYO1_SHORT] {
        let mayo_key = Issuer::new(&params, &seed).secret.public_key()[HEADER_BYTES..].to_vec();
        assert!(keys.insert(mayo_key), "{} shares its trapdoor", params.name);
    }
}
