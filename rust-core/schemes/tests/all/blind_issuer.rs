//! What keeps an issuer's responses from giving its key away, or from serving as another key's.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use std::collections::HashSet;

use pqveil_reference::blind::{MAYO1_BALANCED, MAYO1_FAST, MAYO1_SHORT};
use pqveil_reference::format::HEADER_BYTES;
use pqveil_reference::mayo::{self, MAYO1};
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, gf16};

use crate::blind_support::Issuer;

const TARGET_BYTES: usize = MAYO1_FAST.mayo.m / 2;

#[test]
fn a_target_and_its_multiples_get_one_preimage_whatever_the_randomness() {
    for params in [MAYO1_FAST, MAYO1_FAST.in_format_1()] {
        let (issuer, target) = (Issuer::new(&params, &[1; 32]), Rng::new(1).bytes(params.mayo.m / 2));
        let s = issuer.preimage(&target);
        for c in 1..16 {
            let request = issuer.reference.public.request(&gf16::scale_packed(gf16::mul(c, c), &target));
            let response = issuer.secret.issue(&request, &[], &[c; 32]).unwrap();
            assert_eq!(response[HEADER_BYTES..], gf16::scale_packed(c, &s));
        }
    }
}

/// To share their vinegar is to differ by an oil vector.
#[test]
fn answers_to_different_targets_share_no_vinegar() {
    let (issuer, mayo, mut seen) = (Issuer::fast(1), MAYO1_FAST.mayo, HashSet::new());
    for i in 0..8 {
        let mut target = [0; TARGET_BYTES];
        bits::flip(&mut target, (8 * TARGET_BYTES - 4) * i / 28 * 4);
        let s = issuer.preimage(&target);
        assert_eq!(issuer.reference.public.image(&s).1, target);
        for vinegar in issuer.reference.trapdoor.vinegar(&gf16::unpack(&s, mayo.k * mayo.n)) {
            assert!(seen.insert(vinegar), "two vectors differ by one of the oil space");
        }
    }
}

#[test]
fn the_vinegar_check_catches_the_papers_sampler() {
    let trapdoor = Issuer::fast(1).reference.trapdoor;
    let coins = |attempt: u8, length| Rng::new(attempt.into()).bytes(length);
    let [a, b] = [1, 2].map(|element| trapdoor.preimage(&[element; 2 * TARGET_BYTES], coins).0);
    assert_ne!(a, b);
    assert_eq!(trapdoor.vinegar(&a), trapdoor.vinegar(&b));
}

#[test]
fn one_seed_gives_each_scheme_format_and_flag_its_own_trapdoor_and_never_the_plain_mayo_key() {
    let seed = [1; 32];
    let mut public_seeds = HashSet::from([mayo::keygen(&MAYO1, &seed[..MAYO1.salt_bytes])[..16].to_vec()]);
    for params in [MAYO1_FAST, MAYO1_BALANCED, MAYO1_SHORT] {
        let stored = Issuer::new(&params.in_format_1(), &seed);
        for issuer in [Issuer::new(&params, &seed), Issuer::tracing(&params, &seed), stored] {
            let key = issuer.secret.public_key();
            let mayo_key = &key[key.len() - issuer.public.params().mayo.public_key_bytes()..];
            assert!(public_seeds.insert(mayo_key[..16].to_vec()), "{} shares its trapdoor", params.name);
        }
    }
}
