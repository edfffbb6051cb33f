//! Parameter sets. Sizes, moduli and exponent tables are the MAYO team's constants, published in
//! PQCMayo/MAYO-C under Apache-2.0.

use crate::gf16;

/// One MAYO parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// The number of variables.
    pub n: usize,
    /// The number of equations, which is even.
    pub m: usize,
    /// The dimension of the oil space.
    pub o: usize,
    /// The number of vectors in a signature.
    pub k: usize,
    /// The length of a salt, of its randomiser and of a secret seed.
    pub salt_bytes: usize,
    /// The length of a message digest.
    pub digest_bytes: usize,
    /// The coefficients of 1, z, z² and z³ in the modulus f(z), whose only other term is zᵐ.
    pub f_tail: [u8; 4],
    /// Whether the signed equation has round 3's linear term.
    pub linear_term: bool,
    /// Whether TurboSHAKE takes the place of AES, as in pqveil's holder keys.
    pub turboshake: bool,
    /// Round 3's table of ℓ(i, j), or `None` for round 2's numbering.
    pub exponents: Option<&'static [&'static [u8]]>,
}

impl Params {
    /// ℓ(i, j) = ℓ(j, i), the power of z that multiplies sᵢᵀ P sⱼ in the whipped map.
    ///
    /// Round 2 numbers the pairs i ≤ j from zero, with i rising and, for each i, j falling from k − 1.
    pub fn exponent(&self, i: usize, j: usize) -> usize {
        assert!(i < self.k && j < self.k, "a signature has only k vectors");
        match self.exponents {
            Some(table) => table[i][j].into(),
            None => (0..i.min(j)).map(|row| self.k - row).sum::<usize>() + (self.k - 1 - i.max(j)),
        }
    }

    /// The length of a signature.
    pub fn signature_bytes(&self) -> usize {
        (self.k * self.n).div_ceil(2) + self.salt_bytes
    }

    /// The number of vinegar variables.
    pub(super) fn v(&self) -> usize {
        self.n - self.o
    }

    /// The zero polynomial, with room for m coefficients times the largest z^ℓ.
    pub(super) fn unreduced_zero(&self) -> Vec<u8> {
        vec![0; self.m + self.k * (self.k + 1) / 2 - 1]
    }

    /// The m coefficients of `polynomial` modulo f(z).
    pub(super) fn reduce(&self, polynomial: Vec<u8>) -> Vec<u8> {
        self.divide(polynomial).1
    }

    /// The quotient and the remainder of `polynomial` by f(z).
    pub fn divide(&self, mut polynomial: Vec<u8>) -> (Vec<u8>, Vec<u8>) {
        for degree in (self.m..polynomial.len()).rev() {
            let leading = polynomial[degree];
            gf16::add_scaled(&mut polynomial[degree - self.m..], leading, &self.f_tail);
        }
        (polynomial.split_off(self.m), polynomial)
    }
}

/// MAYO1 of round 3.
pub const MAYO1: Params = Params {
    n: 88,
    m: 80,
    o: 8,
    k: 10,
    salt_bytes: 24,
    digest_bytes: 32,
    f_tail: [2, 0, 4, 2],
    linear_term: true,
    turboshake: false,
    exponents: Some(&[
        &[10, 25, 7, 44, 40, 24, 12, 32, 5, 27],
        &[25, 6, 45, 50, 19, 0, 11, 14, 37, 52],
        &[7, 45, 51, 16, 42, 30, 53, 8, 21, 4],
        &[44, 50, 16, 15, 39, 26, 48, 54, 23, 34],
        &[40, 19, 42, 39, 22, 33, 1, 35, 41, 18],
        &[24, 0, 30, 26, 33, 13, 46, 17, 2, 47],
        &[12, 11, 53, 48, 1, 46, 36, 20, 49, 43],
        &[32, 14, 8, 54, 35, 17, 20, 38, 29, 9],
        &[5, 37, 21, 23, 41, 2, 49, 29, 3, 31],
        &[27, 52, 4, 34, 18, 47, 43, 9, 31, 28],
    ]),
};

/// MAYO2 of round 3.
pub const MAYO2: Params = Params {
    n: 86,
    m: 64,
    o: 13,
    k: 5,
    salt_bytes: 24,
    digest_bytes: 32,
    f_tail: [8, 0, 2, 8],
    linear_term: true,
    turboshake: false,
    exponents: Some(&[
        &[11, 13, 3, 4, 6],
        &[13, 0, 14, 10, 2],
        &[3, 14, 8, 1, 5],
        &[4, 10, 1, 12, 9],
        &[6, 2, 5, 9, 7],
    ]),
};

/// MAYO3 of round 3.
pub const MAYO3: Params = Params {
    n: 118,
    m: 108,
    o: 10,
    k: 11,
    salt_bytes: 32,
    digest_bytes: 48,
    f_tail: [8, 0, 1, 7],
    linear_term: true,
    turboshake: false,
    exponents: Some(&[
        &[35, 13, 39, 32, 4, 7, 40, 14, 43, 62, 64],
        &[13, 55, 42, 11, 63, 19, 58, 49, 36, 12, 20],
        &[39, 42, 6, 15, 57, 47, 16, 34, 44, 46, 50],
        &[32, 11, 15, 18, 5, 21, 28, 10, 51, 24, 31],
        &[4, 63, 57, 5, 38, 0, 56, 29, 54, 60, 23],
        &[7, 19, 47, 21, 0, 22, 27, 61, 3, 48, 8],
        &[40, 58, 16, 28, 56, 27, 37, 45, 30, 1, 17],
        &[14, 49, 34, 10, 29, 61, 45, 26, 52, 59, 41],
        &[43, 36, 44, 51, 54, 3, 30, 52, 25, 9, 2],
        &[62, 12, 46, 24, 60, 48, 1, 59, 9, 53, 65],
        &[64, 20, 50, 31, 23, 8, 17, 41, 2, 65, 33],
    ]),
};

/// MAYO5 of round 3.
pub const MAYO5: Params = Params {
    n: 154,
    m: 142,
    o: 12,
    k: 12,
    salt_bytes: 40,
    digest_bytes: 64,
    f_tail: [4, 0, 8, 1],
    linear_term: true,
    turboshake: false,
    exponents: Some(&[
        &[62, 30, 52, 53, 24, 0, 25, 12, 71, 20, 57, 32],
        &[30, 7, 37, 55, 43, 70, 31, 47, 35, 9, 69, 15],
        &[52, 37, 64, 26, 76, 45, 54, 10, 40, 34, 11, 19],
        &[53, 55, 26, 61, 16, 60, 5, 18, 42, 17, 8, 75],
        &[24, 43, 76, 16, 41, 27, 6, 2, 4, 51, 68, 38],
        &[0, 70, 45, 60, 27, 63, 22, 49, 23, 1, 21, 48],
        &[25, 31, 54, 5, 6, 22, 14, 29, 44, 65, 77, 72],
        &[12, 47, 10, 18, 2, 49, 29, 58, 67, 59, 39, 56],
        &[71, 35, 40, 42, 4, 23, 44, 67, 33, 73, 36, 74],
        &[20, 9, 34, 17, 51, 1, 65, 59, 73, 28, 46, 3],
        &[57, 69, 11, 8, 68, 21, 77, 39, 36, 46, 50, 13],
        &[32, 15, 19, 75, 38, 48, 72, 56, 74, 3, 13, 66],
    ]),
};

/// MAYO1 of round 2, kept for its official vectors.
pub const ROUND2_MAYO1: Params =
    Params { n: 86, m: 78, f_tail: [8, 1, 1, 0], linear_term: false, exponents: None, ..MAYO1 };

/// MAYO3 of round 2, kept for its official vectors.
pub const ROUND2_MAYO3: Params = Params { linear_term: false, exponents: None, ..MAYO3 };

/// MAYO5 of round 2, kept for its official vectors.
pub const ROUND2_MAYO5: Params = Params { linear_term: false, exponents: None, ..MAYO5 };
