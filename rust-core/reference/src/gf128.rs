//! GF(2¹²⁸) = GF(2)\[x\] / (x¹²⁸ + x⁷ + x² + x + 1). Bit i of an integer is the coefficient of xⁱ.

use std::sync::LazyLock;

/// β, the numerically smallest root of x⁴ + x + 1.
static BETA: LazyLock<u128> = LazyLock::new(|| {
    // The power (2¹²⁸ − 1)/15 of any non-zero element lies in the subfield with 16 elements.
    let mut subfield = (1..).map(|a| pow(a, u128::MAX / 15));
    let root = subfield.find(|&b| pow(b, 4) ^ b == 1).expect("GF(16) is a subfield");
    // The other roots are its conjugates.
    root.min(pow(root, 2)).min(pow(root, 4)).min(pow(root, 8))
});

/// The product a·b, by Horner's rule on the hexadecimal digits of `b`.
pub fn mul(a: u128, b: u128) -> u128 {
    // Circuits on plain bits spend most of their time here.
    if b <= 1 {
        return a * b;
    }
    let mut multiples = [0; 16];
    for digit in 1..16 {
        multiples[digit] = shift(multiples[digit / 2], 1) ^ if digit % 2 == 1 { a } else { 0 };
    }
    let step = |product, digit: u8| shift(product, 4) ^ multiples[usize::from(digit)];
    b.to_be_bytes().iter().fold(0, |product, byte| step(step(product, byte >> 4), byte & 15))
}

/// `base` to the power `exponent`, with 0⁰ = 1.
pub fn pow(base: u128, exponent: u128) -> u128 {
    (0..u128::BITS - exponent.leading_zeros()).rev().fold(1, |power, i| {
        let square = mul(power, power);
        if (exponent >> i) & 1 == 1 { mul(square, base) } else { square }
    })
}

/// The inverse of `a`, or zero for zero: the power 2¹²⁸ − 2.
pub fn inv(a: u128) -> u128 {
    pow(a, u128::MAX - 1)
}

/// The embedding of GF(16) that sends x to β, the numerically smallest of the four roots of x⁴ + x + 1.
pub fn embed(nibble: u8) -> u128 {
    static IMAGES: LazyLock<[u128; 16]> = LazyLock::new(|| {
        std::array::from_fn(|a| (0..4).rev().fold(0, |image, i| mul(image, *BETA) ^ ((a as u128 >> i) & 1)))
    });
    IMAGES[usize::from(nibble)]
}

/// The sum of `terms`.
pub fn sum(terms: impl IntoIterator<Item = u128>) -> u128 {
    terms.into_iter().fold(0, |sum, term| sum ^ term)
}

/// The inner product of two vectors.
pub fn dot(a: &[u128], b: &[u128]) -> u128 {
    assert_eq!(a.len(), b.len(), "vectors of different lengths");
    sum(a.iter().zip(b).map(|(&a, &b)| mul(a, b)))
}

/// The value at `point` of the polynomial with these coefficients, lowest first.
pub fn evaluate(coefficients: &[u128], point: u128) -> u128 {
    coefficients.iter().rev().fold(0, |value, &coefficient| mul(value, point) ^ coefficient)
}

/// a·x^`power`, for a power from 1 to 32. What passes x¹²⁸ comes back times x⁷ + x² + x + 1.
fn shift(a: u128, power: u32) -> u128 {
    let excess = (a >> (128 - power)) as u64;
    (a << power) ^ u128::from((excess << 7) ^ (excess << 2) ^ (excess << 1) ^ excess)
}
