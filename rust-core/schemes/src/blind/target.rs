//! A target and its multiples.
//!
//! `T*(c·s) = c²·T*(s)`, so a preimage of one multiple gives a preimage of each. They therefore share one request id
//! and one answer. All of this runs in constant time, since a conservative scheme's target must not leak.

use pqveil_primitives::fields::gf16;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

/// A target, as a multiple of the one whose first nonzero element is 1.
pub struct NormalForm {
    /// That one, packed. It is zero if the target is.
    pub target: Secret<u8>,
    /// The multiplier, in every byte.
    factor: V128,
}

impl NormalForm {
    pub fn of(target: &[u8]) -> Self {
        let keep_first = |first: V128, &element| first | (V128::splat8(element) & first.eq8(V128::ZERO));
        let factor = gf16::unpack(target).iter().fold(V128::ZERO, keep_first);
        Self { target: scale(target, gf16::invert_each(factor)), factor }
    }

    /// Turns a preimage of the normal form into one of the target.
    pub fn restore(&self, preimage: &[u8]) -> Secret<u8> {
        // In GF(16), the square root is the eighth power.
        let root = (0..3).fold(self.factor, |power, _| gf16::multiples(power).swizzle(power));
        scale(preimage, root)
    }
}

fn scale(packed: &[u8], scalar: V128) -> Secret<u8> {
    let (mut chunks, multiples) = (gf16::unpack_vectors(packed, 2 * packed.len()), gf16::multiples(scalar));
    chunks.iter_mut().for_each(|chunk| *chunk = multiples.swizzle(*chunk));
    gf16::pack(&V128::as_bytes(&chunks)[..2 * packed.len()])
}
