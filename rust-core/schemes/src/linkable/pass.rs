//! The pass over a ring: `P₀ + Σ_i (P_i + P₀)·Π_d e[d][digit d of i]`, for a selector e with eight entries for each of a
//! position's seven octal digits.
//!
//! The three low digits give 512 weights, and each eight of those a table of their subset sums. A byte of the transposed
//! ring indexes such a table, so a member costs 32 lookups. The ring is public, and nothing secret picks an address.

use core::hint::black_box;

use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::secret::{Public, Secret, bit_mask, declassify_is_zero};
use pqveil_primitives::simd::V128;
use pqveil_primitives::unrolled;

use super::ring::{CHUNK_MEMBERS, Chunk, DIGITS, Ring};

/// The rows of a selector.
pub(super) const SELECTOR_BITS: usize = 8 * DIGITS;
/// The chunks whose members share their four high digits.
const GROUP_CHUNKS: usize = 8;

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
    pub fn has(&self, member: &[u8; super::MEMBER_BYTES]) -> bool {
        self.selector(member).is_some()
    }

    /// The pass for a selector of true bits, which needs only masks. It gives the two halves of a key.
    pub(super) fn select(&self, selector: &[Gf128]) -> Secret<Gf128> {
        let mask = |place: usize, position: usize| {
            bit_mask(selector[8 * place + digit(position, place)].as_bytes(), 0)
        };
        let within_chunk = (0..CHUNK_MEMBERS)
            .fold(V128::ZERO, |within, row| within | (mask(0, row) & mask(1, row) & V128::splat64(1 << row)));
        let mut sums = Secret::<V128>::zeroed(128);
        for (index, chunk) in self.chunks().enumerate() {
            let chosen =
                (2..DIGITS).fold(within_chunk, |chosen, place| chosen & mask(place, index * CHUNK_MEMBERS));
            sums.iter_mut().zip(chunk.as_flattened()).for_each(|(sum, &bits)| *sum ^= bits & chosen);
        }
        let parities =
            |sum: V128| [32, 16, 8, 4, 2, 1].iter().fold(sum, |sum, &shift| sum ^ sum.shr64(shift));
        Secret::from_fn(2, |half| {
            let bits = (0..64).map(|z| (parities(sums[64 * half + z]) & V128::splat64(1)).shl64(z as u32));
            bits.fold(self.first[half], |key, bit| key ^ bit).into()
        })
    }

    /// The pass for any sample of a selector.
    pub(super) fn weigh(&self, selector: &[Gf128]) -> Secret<Gf128> {
        let digits = selector.as_chunks::<8>().0;
        let tables = subset_sums(digits, self.size().div_ceil(CHUNK_MEMBERS).min(GROUP_CHUNKS));
        let tables = tables.as_chunks::<256>().0.as_chunks::<8>().0;
        let groups = self.size().div_ceil(GROUP_CHUNKS * CHUNK_MEMBERS);
        // The two halves of each group's sum.
        let mut totals = Secret::build(groups, |totals| {
            let mut sums = Secret::<Gf128>::zeroed(256 * 8);
            for block in &self.blocks {
                sums.fill(Gf128::default());
                // Eight tables fill a level-1 cache, so each eight serve a whole block before the next.
                for (offset, tables) in tables.iter().enumerate() {
                    let chunks = block.iter().skip(offset).step_by(GROUP_CHUNKS);
                    chunks
                        .zip(sums.as_chunks_mut().0)
                        .for_each(|(chunk, sums)| add_chunk(tables, chunk, sums));
                }
                let used = sums.chunks(256).take(block.len().div_ceil(GROUP_CHUNKS));
                totals.extend(
                    used.map(|sums| [Gf128::combine_bits(&sums[..128]), Gf128::combine_bits(&sums[128..])]),
                );
            }
        });
        for weights in &digits[3..] {
            totals = Secret::from_fn(totals.len().div_ceil(8), |at| {
                let terms = totals[8 * at..].iter().zip(weights);
                terms.fold([Gf128::default(); 2], |sum, (total, &weight)| {
                    [0, 1].map(|h| sum[h] ^ (total[h] * weight))
                })
            });
        }
        Secret::from_fn(2, |half| totals[0][half] ^ self.first[half].into())
    }
}

/// For each eight members of a group's first `chunks`, the sums of every subset of their weights.
fn subset_sums(digits: &[[Gf128; 8]], chunks: usize) -> Secret<Gf128> {
    let mut tables = Secret::<Gf128>::zeroed(chunks * 8 * 256);
    for (index, table) in tables.chunks_exact_mut(256).enumerate() {
        let shared = digits[1][index % 8] * digits[2][index / 8];
        for (bit, &low) in digits[0].iter().enumerate() {
            let (weight, (without, with)) = (shared * low, table.split_at_mut(1 << bit));
            with.iter_mut().zip(without).for_each(|(with, &mut without)| *with = without ^ weight);
        }
    }
    tables
}

/// Adds, for each of a key's 256 bits, the weights of the chunk's members that have it set.
#[inline(never)]
fn add_chunk(tables: &[[Gf128; 256]; 8], chunk: &Chunk, sums: &mut [Gf128; 256]) {
    let vectors = V128::as_bytes(chunk.as_flattened()).as_chunks::<16>().0.as_chunks::<64>().0;
    for (vectors, sums) in vectors.iter().zip(sums.as_chunks_mut::<128>().0) {
        for (z, bytes) in vectors.iter().enumerate() {
            unrolled!(WORD in [0 1] => {
                let [a, b, c, d, e, f, g, h] =
                    unrolled!(BYTE in [0 1 2 3 4 5 6 7] => tables[BYTE][usize::from(bytes[8 * WORD + BYTE])]);
                sums[64 * WORD + z] ^= a ^ b ^ c ^ d ^ e ^ f ^ g ^ h;
            });
        }
    }
}
