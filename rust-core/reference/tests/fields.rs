//! The fields obey their laws, and the embedding respects them.
#![cfg(not(target_arch = "wasm32"))]

use pqveil_reference::{gf16, gf128, rng::Rng};

#[test]
fn moduli_are_the_documented_ones() {
    assert_eq!(gf16::mul(0b1000, 0b10), 0b11);
    assert_eq!(gf128::mul(1 << 127, 0b10), 0x87);
    assert_eq!(gf128::pow(0b10, 128), 0x87);
}

#[test]
fn inverses_invert_and_keep_zero() {
    for a in 1..16 {
        assert_eq!(gf16::mul(a, gf16::inv(a)), 1);
        let big = Rng::new(a.into()).u128();
        assert_eq!(gf128::mul(big, gf128::inv(big)), 1);
    }
    assert_eq!((gf16::inv(0), gf128::inv(0)), (0, 0));
}

#[test]
fn gf128_is_commutative_associative_and_distributive() {
    use gf128::mul;
    let mut rng = Rng::new(0);
    for _ in 0..100 {
        let (a, b, c) = (rng.u128(), rng.u128(), rng.u128());
        assert_eq!(mul(a, b), mul(b, a));
        assert_eq!(mul(mul(a, b), c), mul(a, mul(b, c)));
        assert_eq!(mul(a, b ^ c), mul(a, b) ^ mul(a, c));
    }
}

#[test]
fn embedding_preserves_sums_and_products() {
    use gf128::embed;
    assert_eq!(embed(1), 1);
    for a in 0..16 {
        for b in 0..16 {
            assert_eq!(embed(a ^ b), embed(a) ^ embed(b));
            assert_eq!(embed(gf16::mul(a, b)), gf128::mul(embed(a), embed(b)));
        }
    }
}

#[test]
fn beta_is_the_smallest_root() {
    let roots: Vec<_> = (0..16).map(gf128::embed).filter(|&b| gf128::pow(b, 4) ^ b == 1).collect();
    assert_eq!(roots.len(), 4);
    assert_eq!(roots.into_iter().min(), Some(gf128::embed(2)));
}

#[test]
fn packing_puts_the_low_nibble_first() {
    assert_eq!(gf16::pack(&[1, 2, 3]), [0x21, 0x03]);
    assert_eq!(gf16::unpack(&[0x21, 0xf3], 3), [1, 2, 3]);
}
