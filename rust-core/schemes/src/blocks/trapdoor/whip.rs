//! Sums of vectors times powers of z, and their division by f(z).

use pqveil_primitives::fields::gf16;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;

use super::Params;

/// Vectors of m elements with enough zeros between them that a shifted one is a run of unaligned loads.
pub struct Whip<'a> {
    params: &'a Params,
    padded: Secret<V128>,
    /// Chunks of zeros before each vector and after the last.
    gap: usize,
    sum: Secret<V128>,
}

impl<'a> Whip<'a> {
    pub fn new(params: &'a Params, vectors: &[V128]) -> Self {
        let width = params.chunks();
        let gap = gf16::chunks(params.quotient_length());
        let mut padded = Secret::zeroed(vectors.len() / width * (gap + width) + gap);
        for (padded, vector) in padded.chunks_exact_mut(gap + width).zip(vectors.chunks_exact(width)) {
            padded[gap..].iter_mut().zip(vector).for_each(|(padded, &chunk)| *padded ^= chunk);
        }
        // Spare chunks let the quotient be loaded from wherever m falls.
        Self { params, padded, gap, sum: Secret::zeroed(width + gap + 2) }
    }

    /// Divides `Σ z^exponent · vector`, over the `(vector, exponent)` that `terms` gives, by f.
    ///
    /// The remainder is added to `remainder`, and the quotient is returned.
    pub fn divide(&mut self, terms: impl Iterator<Item = (usize, usize)>, remainder: &mut [V128]) -> &[u8] {
        let (params, span) = (self.params, self.gap + self.params.chunks());
        self.sum.fill(V128::ZERO);
        for (vector, exponent) in terms {
            let shifted = &V128::as_bytes(&self.padded)[16 * (vector * span + self.gap) - exponent..];
            for (sum, chunk) in self.sum[..span].iter_mut().zip(shifted.as_chunks().0) {
                *sum ^= V128::from_bytes(*chunk);
            }
        }

        // The quotient is the part from zᵐ up, because that times f's tail stays below zᵐ in every set.
        let bytes = V128::as_bytes(&self.sum);
        let quotient = &bytes[params.m..][..params.quotient_length()];
        let tail = params.f_tail.map(|coefficient| gf16::multiples(V128::splat8(coefficient)));
        for (chunk, remainder) in remainder.iter_mut().enumerate() {
            let start = 16 * chunk;
            *remainder ^= self.sum[chunk] & positions_below(params.m - start);
            if start < quotient.len() + tail.len() {
                for (shift, multiples) in tail.iter().enumerate() {
                    let below_quotient = positions_below(shift.saturating_sub(start));
                    let window = V128::load(&bytes[params.m + start - shift..]);
                    *remainder ^= multiples.swizzle(window.and_not(below_quotient));
                }
            }
        }
        quotient
    }
}

/// The mask of the first `count` bytes.
fn positions_below(count: usize) -> V128 {
    const EDGE: [[u8; 16]; 2] = [[0xff; 16], [0; 16]];
    V128::load(&EDGE.as_flattened()[16 - count.min(16)..])
}
