//! GF(3⁴⁹) is a field, and the sampler's codes are a bijection.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::gf3_pow49::{DEGREE, mul, square};
use pqveil_reference::{gf3, trit_sampler};

#[test]
fn the_modulus_is_the_documented_one() {
    let power = |exponent| gf3::unit(DEGREE, exponent);
    let terms = [mul(&power(48), &power(1)), power(3), power(2), power(0)];
    assert_eq!(gf3::combine(&terms, &[1, 2, 1, 1]), [0; DEGREE]);
}

/// If cubing z 49 times gives z, the modulus has distinct factors of degree 1, 7 or 49. Were they all small, 7 times
/// would give z too.
#[test]
fn the_modulus_is_irreducible() {
    let z = gf3::unit(DEGREE, 1);
    let cubed = |times| (0..times).fold(z.clone(), |a, _| mul(&square(&a), &a));
    assert_eq!(cubed(49), z);
    assert_ne!(cubed(7), z);
}

#[test]
fn the_valid_codes_map_one_to_one_onto_five_trits() {
    let mut decoded: Vec<[u8; 5]> = (0..=255).filter_map(trit_sampler::decode).collect();
    decoded.sort_by_key(|trits| gf3::pack(trits));
    assert_eq!(decoded.concat(), gf3::unpack(&Vec::from_iter(0..243)));
}

#[test]
fn packing_puts_the_least_significant_digit_first() {
    assert_eq!(gf3::pack(&[1, 2, 0, 0, 1, 0, 2]), [88, 6]);
}
