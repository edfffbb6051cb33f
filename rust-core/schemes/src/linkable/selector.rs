//! Finding a member's position without revealing it.

use core::hint::black_box;

use pqveil_primitives::secret::{Public, Secret, bit_mask, declassify_is_zero};
use pqveil_primitives::simd::V128;

use super::MEMBER_BYTES;
use super::ring::{CHUNK_MEMBERS, DIGITS, Ring};

/// All ones unless `word` is zero. The barrier keeps it from becoming a branch.
fn nonzero_mask(word: u64) -> u64 {
    black_box((word | word.wrapping_neg()) >> 63).wrapping_neg()
}

fn digit(position: usize, place: usize) -> usize {
    position >> (3 * place) & 7
}

impl Ring {
    /// The selector of a `member`, with one byte for each digit. Every member is compared alike, so only whether there
    /// is one is revealed.
    pub(super) fn selector(&self, member: &[u8]) -> Option<Secret<u8>> {
        let first = V128::as_bytes(&self.first);
        let difference = Secret::from_fn(member.len(), |at| member[at] ^ first[at]);
        let wanted = Secret::from_fn(128, |at| {
            let bit = at / 64 * 128 + at % 64;
            bit_mask(&difference, bit).zip_low64(bit_mask(&difference, bit + 64))
        });
        let mut selector = Secret::<u8>::zeroed(DIGITS);
        for (index, chunk) in self.chunks().enumerate() {
            let pairs = chunk.as_flattened().iter().zip(wanted.iter());
            let [low, high] =
                pairs.fold(V128::ZERO, |differs, (&bits, &wanted)| differs | (bits ^ wanted)).words();
            let position = index * CHUNK_MEMBERS;
            let hits = !(low | high) & (!0 >> (position + CHUNK_MEMBERS).saturating_sub(self.size()));
            for (second, row) in hits.to_le_bytes().into_iter().enumerate() {
                selector[0] |= row;
                selector[1] |= nonzero_mask(row.into()) as u8 & 1 << second;
            }
            let is_here = nonzero_mask(hits) as u8;
            (2..DIGITS).for_each(|place| selector[place] |= is_here & 1 << digit(position, place));
        }
        (!declassify_is_zero(selector[0].into(), Public::Comparison)).then_some(selector)
    }

    /// Whether a public key, without its header, is a member.
    pub fn has(&self, member: &[u8; MEMBER_BYTES]) -> bool {
        self.selector(member).is_some()
    }
}
