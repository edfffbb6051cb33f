use pqveil_primitives::Level;
use pqveil_primitives::fields::gf3::{TritVector, random_digits};
use pqveil_primitives::transcript::Transcript;
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, gf3};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::gf3_support::{LENGTHS, block, read, vector};

#[test]
fn random_digits_are_those_of_the_bytes_below_243() {
    let stream = || Transcript::new(Level::One, "a test").output("digits");
    let mut bytes = stream().bytes(4000);
    assert!(bytes.contains(&242) && bytes.contains(&243));
    bytes.retain(|&byte| byte < 243);
    let digits: Vec<u8> = std::iter::repeat_with(random_digits(stream())).take(5 * bytes.len()).collect();
    assert!(digits == gf3::unpack(&bytes));
}

#[test]
fn only_the_marked_trits_are_kept() {
    let mut rng = Rng::new(1);
    for length in LENGTHS {
        let (trits, marks) = (rng.trits(length), rng.bytes(length.div_ceil(8)));
        let mut kept = vector(&trits);
        kept.keep_where(&marks);
        let expected: Vec<u8> =
            trits.iter().zip(bits::spread(&marks)).map(|(trit, mark)| trit * mark).collect();
        assert_eq!(read(&kept), expected);
    }
}

#[test]
fn a_vector_from_a_block_is_its_first_trits() {
    let trits = Rng::new(2).trits(128);
    for length in 0..=128 {
        assert_eq!(read(&TritVector::from_block(length, block(&trits))), trits[..length]);
    }
}
