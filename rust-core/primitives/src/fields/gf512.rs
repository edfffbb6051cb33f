//! GF(2⁵¹²), in which RainHash inverts. It is a tower over GF(2¹²⁸), so that a proof at level 1 can multiply in it.

use core::array::from_fn;
use core::ops::{BitXorAssign, Mul};
use std::sync::LazyLock;

use super::{BinaryField, Gf128};
use crate::simd::xor_into;

/// `GF(2¹²⁸)[X] / (X⁴ + x¹²³·X² + X + 1)`, lowest coefficient first.
#[derive(Clone, Copy, Default)]
pub struct Gf512(pub [Gf128; 4]);

const SQUARE_COEFFICIENT: Gf128 = Gf128::new(1 << 123);

/// The images of 1, X, X² and X³ under raising to the power 2¹²⁸.
static FROBENIUS: LazyLock<[Gf512; 4]> = LazyLock::new(|| {
    let power = |exponent: usize| Gf512(from_fn(|i| Gf128::new((i == exponent).into())));
    let image = (0..128).fold(power(1), |element, _| element * element);
    [power(0), image, image * image, image * image * image]
});

impl Gf512 {
    fn conjugate(self) -> Self {
        Self(from_fn(|i| (0..4).fold(Gf128::default(), |sum, j| sum ^ (self.0[j] * FROBENIUS[j].0[i]))))
    }

    /// The inverse: the product of the other conjugates, over the norm. Zero gives zero.
    pub fn inverse(self) -> Self {
        let first = self.conjugate();
        let second = first.conjugate();
        let others = first * second * second.conjugate();
        let inverse_norm = (self * others).0[0].inverse();
        Self(others.0.map(|coefficient| coefficient * inverse_norm))
    }
}

impl Mul for Gf512 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut product = [Gf128::default(); 7];
        for (i, j) in (0..16).map(|pair| (pair / 4, pair % 4)) {
            product[i + j] ^= self.0[i] * other.0[j];
        }
        for low in (0..3).rev() {
            let top = product[low + 4];
            product[low] ^= top;
            product[low + 1] ^= top;
            product[low + 2] ^= top * SQUARE_COEFFICIENT;
        }
        Self(from_fn(|i| product[i]))
    }
}

impl BitXorAssign for Gf512 {
    fn bitxor_assign(&mut self, other: Self) {
        xor_into(&mut self.0, &other.0);
    }
}
