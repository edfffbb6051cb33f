//! GF(3⁴⁹), as polynomials modulo z⁴⁹ + 2z³ + z² + 1. An element is its coefficients, lowest first.

use crate::gf3;

/// The trits in an element.
pub const DEGREE: usize = 49;

/// The modulus.
pub const MODULUS: [u8; DEGREE + 1] = {
    let mut modulus = [0; DEGREE + 1];
    (modulus[DEGREE], modulus[3], modulus[2], modulus[0]) = (1, 2, 1, 1);
    modulus
};

/// The product, by long multiplication and long division.
pub fn mul(a: &[u8], b: &[u8]) -> Vec<u8> {
    let mut product = vec![0; 2 * DEGREE - 1];
    for power in 0..DEGREE {
        gf3::add_multiple(&mut product[power..], a[power], b);
    }
    for power in (0..DEGREE - 1).rev() {
        let top = product[power + DEGREE];
        gf3::add_multiple(&mut product[power..], 3 - top, &MODULUS);
    }
    product.truncate(DEGREE);
    product
}

/// The square of an element.
pub fn square(a: &[u8]) -> Vec<u8> {
    mul(a, a)
}
