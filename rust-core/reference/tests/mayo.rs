//! What the known answers leave untested: refusals, retries and the oil space.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::mayo::{self, MAYO1, MAYO2, PublicMap};

const SEED: [u8; 24] = [0; 24];
const RANDOMIZER: [u8; 24] = [0; 24];

#[test]
fn verification_refuses_changed_and_misshapen_input() {
    let key = mayo::keygen(&MAYO2, &SEED);
    let signature = mayo::sign(&MAYO2, &SEED, b"message", &RANDOMIZER);
    assert!(mayo::verify(&MAYO2, &key, b"message", &signature));
    assert!(!mayo::verify(&MAYO2, &key, b"another", &signature));
    assert!(!mayo::verify(&MAYO2, &key[1..], b"message", &signature));
    assert!(!mayo::verify(&MAYO2, &key, b"message", &signature[1..]));
    for position in [0, signature.len() - 1] {
        let mut changed = signature.clone();
        changed[position] ^= 1;
        assert!(!mayo::verify(&MAYO2, &key, b"message", &changed));
    }
}

#[test]
fn signing_retries_after_a_singular_system() {
    // MAYO1's system is square, so about one in 15 is singular.
    for byte in 0..=u8::MAX {
        let (signature, attempts) = mayo::sign_counting_attempts(&MAYO1, &SEED, &[byte], &RANDOMIZER);
        if attempts > 1 {
            assert!(mayo::verify(&MAYO1, &mayo::keygen(&MAYO1, &SEED), &[byte], &signature));
            return;
        }
    }
    panic!("no message needed a second attempt");
}

#[test]
fn whipped_map_vanishes_on_the_oil_space() {
    let map = PublicMap::expand(&MAYO2, &mayo::keygen(&MAYO2, &SEED));
    let matrix = mayo::oil_matrix(&MAYO2, &SEED);
    let mut s = Vec::new();
    for col in 0..MAYO2.k {
        s.extend(matrix.iter().map(|row| row[col]));
        s.extend((0..MAYO2.o).map(|row| u8::from(row == col)));
    }
    assert_eq!(map.whipped_unreduced(&s), [0; 64 + 14]);
    s[0] ^= 1;
    assert_ne!(map.whipped(&s), [0; 64]);
}
