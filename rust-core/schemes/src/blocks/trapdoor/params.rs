//! The round-3 parameter sets. The moduli and the exponent tables are the MAYO team's, from MAYO-C.

use core::hint::black_box;

use pqveil_primitives::fields::gf16;

use super::keystream::{self, Keystream};

/// One parameter set. Lengths that do not say "bytes" count elements of GF(16).
#[derive(Debug)]
pub struct Params {
    /// The variables of the public map.
    pub n: usize,
    /// Equations: an even number.
    pub m: usize,
    /// The dimension of the oil space.
    pub o: usize,
    /// The copies of the map that are whipped together.
    pub k: usize,
    /// The length of the secret seed, and of a salt.
    pub seed_bytes: usize,
    /// The length of a message's digest.
    pub digest_bytes: usize,
    /// f(z) is zᵐ plus the polynomial with these coefficients, lowest first.
    pub f_tail: [u8; 4],
    /// The power of z that whips each pair of vectors, ℓ(i, j): a symmetric k × k table, by rows.
    pub exponents: &'static [u8],
    /// Whether standard signatures have the linear term that round 3 added.
    pub has_linear_term: bool,
    /// What expands the public map and the linear term.
    pub keystream: Keystream,
    /// Set by [`Self::sealed`].
    pub checksum: u32,
}

/// The length of the seed of P1 and P2.
pub(super) const PUBLIC_SEED_BYTES: usize = 16;

impl Params {
    /// The set with its checksum, which it needs to sign.
    pub const fn sealed(self) -> Self {
        Self { checksum: self.fingerprint(), ..self }
    }

    /// A signer's checks read these same tables, so they would all pass on damaged ones. The same vinegar would then
    /// solve two maps, which gives the key away.
    pub(crate) fn is_intact(&self) -> bool {
        black_box(self).fingerprint() == self.checksum
    }

    /// Each step is a bijection, so no change to a single value goes unseen.
    const fn fingerprint(&self) -> u32 {
        let flag = self.has_linear_term as usize;
        let fields = [self.n, self.m, self.o, self.k, flag, u32::from_le_bytes(self.f_tail) as usize];
        let (mut sum, mut at) = (0u32, 0);
        while at < fields.len() + self.exponents.len() {
            let value =
                if at < fields.len() { fields[at] as u32 } else { self.exponents[at - fields.len()] as u32 };
            (sum, at) = ((sum ^ value).wrapping_mul(0x0100_0193), at + 1);
        }
        sum
    }

    /// The vinegar variables, v = n − o, which a signer fixes before it solves for the oil.
    pub const fn v(&self) -> usize {
        self.n - self.o
    }

    /// The power of z that multiplies `s_iᵀ P s_j` in the whipped map, ℓ(i, j).
    pub const fn exponent(&self, i: usize, j: usize) -> usize {
        self.exponents[i * self.k + j] as usize
    }

    /// The largest exponent, which is also the length of a quotient by f.
    pub const fn quotient_length(&self) -> usize {
        self.k * (self.k + 1) / 2 - 1
    }

    /// The length of a packed value of the map.
    pub const fn target_bytes(&self) -> usize {
        self.m / 2
    }

    /// The length of a packed preimage.
    pub const fn preimage_bytes(&self) -> usize {
        self.k * self.n / 2
    }

    /// The length of a standard public key.
    pub const fn public_key_bytes(&self) -> usize {
        PUBLIC_SEED_BYTES + triangle(self.o) * self.target_bytes()
    }

    /// The length of a standard signature.
    pub const fn signature_bytes(&self) -> usize {
        self.preimage_bytes() + self.seed_bytes
    }

    /// The chunks in a vector of m elements.
    pub(super) const fn chunks(&self) -> usize {
        gf16::chunks(self.m)
    }
}

/// The entries on and above the diagonal of a square matrix.
pub(super) const fn triangle(size: usize) -> usize {
    size * (size + 1) / 2
}

/// NIST level 1.
#[rustfmt::skip]
pub const MAYO1: Params = Params {
    n: 88, m: 80, o: 8, k: 10,
    seed_bytes: 24, digest_bytes: 32,
    f_tail: [2, 0, 4, 2],
    has_linear_term: true,
    keystream: keystream::aes,
    checksum: 0,
    exponents: &[
        10, 25,  7, 44, 40, 24, 12, 32,  5, 27,
        25,  6, 45, 50, 19,  0, 11, 14, 37, 52,
         7, 45, 51, 16, 42, 30, 53,  8, 21,  4,
        44, 50, 16, 15, 39, 26, 48, 54, 23, 34,
        40, 19, 42, 39, 22, 33,  1, 35, 41, 18,
        24,  0, 30, 26, 33, 13, 46, 17,  2, 47,
        12, 11, 53, 48,  1, 46, 36, 20, 49, 43,
        32, 14,  8, 54, 35, 17, 20, 38, 29,  9,
         5, 37, 21, 23, 41,  2, 49, 29,  3, 31,
        27, 52,  4, 34, 18, 47, 43,  9, 31, 28,
    ],
}.sealed();

/// NIST level 1, with a larger key and shorter signatures.
#[rustfmt::skip]
pub const MAYO2: Params = Params {
    n: 86, m: 64, o: 13, k: 5,
    seed_bytes: 24, digest_bytes: 32,
    f_tail: [8, 0, 2, 8],
    has_linear_term: true,
    keystream: keystream::aes,
    checksum: 0,
    exponents: &[
        11, 13,  3,  4,  6,
        13,  0, 14, 10,  2,
         3, 14,  8,  1,  5,
         4, 10,  1, 12,  9,
         6,  2,  5,  9,  7,
    ],
}.sealed();

/// NIST level 3.
#[rustfmt::skip]
pub const MAYO3: Params = Params {
    n: 118, m: 108, o: 10, k: 11,
    seed_bytes: 32, digest_bytes: 48,
    f_tail: [8, 0, 1, 7],
    has_linear_term: true,
    keystream: keystream::aes,
    checksum: 0,
    exponents: &[
        35, 13, 39, 32,  4,  7, 40, 14, 43, 62, 64,
        13, 55, 42, 11, 63, 19, 58, 49, 36, 12, 20,
        39, 42,  6, 15, 57, 47, 16, 34, 44, 46, 50,
        32, 11, 15, 18,  5, 21, 28, 10, 51, 24, 31,
         4, 63, 57,  5, 38,  0, 56, 29, 54, 60, 23,
         7, 19, 47, 21,  0, 22, 27, 61,  3, 48,  8,
        40, 58, 16, 28, 56, 27, 37, 45, 30,  1, 17,
        14, 49, 34, 10, 29, 61, 45, 26, 52, 59, 41,
        43, 36, 44, 51, 54,  3, 30, 52, 25,  9,  2,
        62, 12, 46, 24, 60, 48,  1, 59,  9, 53, 65,
        64, 20, 50, 31, 23,  8, 17, 41,  2, 65, 33,
    ],
}.sealed();

/// NIST level 5.
#[rustfmt::skip]
pub const MAYO5: Params = Params {
    n: 154, m: 142, o: 12, k: 12,
    seed_bytes: 40, digest_bytes: 64,
    f_tail: [4, 0, 8, 1],
    has_linear_term: true,
    keystream: keystream::aes,
    checksum: 0,
    exponents: &[
        62, 30, 52, 53, 24,  0, 25, 12, 71, 20, 57, 32,
        30,  7, 37, 55, 43, 70, 31, 47, 35,  9, 69, 15,
        52, 37, 64, 26, 76, 45, 54, 10, 40, 34, 11, 19,
        53, 55, 26, 61, 16, 60,  5, 18, 42, 17,  8, 75,
        24, 43, 76, 16, 41, 27,  6,  2,  4, 51, 68, 38,
         0, 70, 45, 60, 27, 63, 22, 49, 23,  1, 21, 48,
        25, 31, 54,  5,  6, 22, 14, 29, 44, 65, 77, 72,
        12, 47, 10, 18,  2, 49, 29, 58, 67, 59, 39, 56,
        71, 35, 40, 42,  4, 23, 44, 67, 33, 73, 36, 74,
        20,  9, 34, 17, 51,  1, 65, 59, 73, 28, 46,  3,
        57, 69, 11,  8, 68, 21, 77, 39, 36, 46, 50, 13,
        32, 15, 19, 75, 38, 48, 72, 56, 74,  3, 13, 66,
    ],
}.sealed();

/// Plain oil and vinegar: NIST's uov-Is, scaled up against the claw search. With k = 1 nothing is whipped, so f is never
/// used.
pub const UOV: Params =
    Params { n: 180, m: 72, o: 72, k: 1, seed_bytes: 32, f_tail: [0; 4], exponents: &[0], ..MAYO1 }.sealed();
