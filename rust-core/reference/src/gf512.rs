//! GF(2⁵¹²) = GF(2¹²⁸)\[X\] / (X⁴ + x¹²³·X² + X + 1).

use std::array::from_fn;

use crate::gf128;

/// Four coefficients, lowest first.
pub type Element = [u128; 4];

/// The identity.
pub const ONE: Element = [1, 0, 0, 0];
/// What X⁴ equals.
const X_TO_THE_FOURTH: Element = [1, 1, 1 << 123, 0];

/// The element of 64 bytes.
pub fn from_bytes(bytes: &[u8]) -> Element {
    from_fn(|i| u128::from_le_bytes(bytes.as_chunks().0[i]))
}

/// Its 64 bytes.
pub fn to_bytes(a: Element) -> Vec<u8> {
    a.map(u128::to_le_bytes).concat()
}

/// The sum a + b.
pub fn add(a: Element, b: Element) -> Element {
    from_fn(|i| a[i] ^ b[i])
}

/// The product a·b, by Horner's rule in X.
pub fn mul(a: Element, b: Element) -> Element {
    let scale = |element: Element, by| element.map(|coefficient| gf128::mul(coefficient, by));
    b.iter().rev().fold([0; 4], |[c0, c1, c2, c3], &coefficient| {
        add(add([0, c0, c1, c2], scale(X_TO_THE_FOURTH, c3)), scale(a, coefficient))
    })
}

/// The inverse of `a`, or zero for zero: the power 2⁵¹² − 2, which is a²·a⁴·a⁸⋯.
pub fn inv(mut a: Element) -> Element {
    (1..512).fold(ONE, |product, _| {
        a = mul(a, a);
        mul(product, a)
    })
}
