use pqveil_primitives::fields::{BinaryField, Gf128, Gf512};
use pqveil_reference::gf512::{self as plain, Element};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn fast(element: Element) -> Gf512 {
    Gf512(element.map(Gf128::new))
}

fn coefficients(element: Gf512) -> Element {
    element.0.map(|coefficient| u128::from_le_bytes(coefficient.as_bytes().try_into().unwrap()))
}

#[test]
fn products_and_inverses_match() {
    let mut rng = Rng::new(1);
    let mut values = vec![[0; 4], plain::ONE, [0, 0, 0, 1 << 127], [7, 0, 0, 0], [u128::MAX; 4]];
    values.extend((0..10).map(|_| plain::from_bytes(&rng.bytes(64))));
    for &a in &values {
        assert_eq!(coefficients(fast(a).inverse()), plain::inv(a));
        values.iter().for_each(|&b| assert_eq!(coefficients(fast(a) * fast(b)), plain::mul(a, b)));
    }
}

#[test]
fn the_modulus_is_irreducible() {
    // With q = 2¹²⁸: X^(q⁴) = X leaves only distinct factors of degree 1, 2 or 4, and X^(q²) ≠ X needs one of 4.
    let x = [0, 1, 0, 0];
    let squared = |times| coefficients((0..times).fold(fast(x), |power, _| power * power));
    assert_eq!(squared(512), x);
    assert_ne!(squared(256), x);
}
