//! GF(2^λ) at every level, on little-endian bytes. An element's length names its field.

use crate::bits;

/// The exponents below λ in the modulus.
fn tail(lambda: usize) -> [usize; 4] {
    match lambda {
        128 | 192 => [0, 1, 2, 7],
        256 => [0, 2, 5, 10],
        _ => panic!("no level has λ = {lambda}"),
    }
}

/// The product a·b, by long multiplication and long division.
pub fn mul(a: &[u8], b: &[u8]) -> Vec<u8> {
    let (lambda, b) = (8 * a.len(), bits::unpack(b));
    let mut product = vec![false; 2 * lambda];
    for i in (0..lambda).filter(|&i| bits::get(a, i)) {
        product[i..].iter_mut().zip(&b).for_each(|(sum, bit)| *sum ^= bit);
    }
    for i in (0..lambda).rev() {
        let top = product[lambda + i];
        tail(lambda).iter().for_each(|exponent| product[i + exponent] ^= top);
    }
    bits::pack(&product[..lambda])
}
