//! The pass over a ring: `P₀ + Σ_i (P_i + P₀)·Π_d e[d][digit d of i]`, for a selector e with eight entries for each of a
//! position's seven octal digits.
//!
//! The three low digits give 512 weights, and each eight of those a table of their subset sums. A byte of the transposed
//! ring indexes such a table, so a member costs 32 lookups. The ring is public, and nothing secret picks an address.
//! That sum is linear in the weights, so the signer takes it once for each of their four coefficients.

use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::unrolled;
use pqveil_proofs::constraints::Element;

use super::ring::{CHUNK_MEMBERS, Chunk, DIGITS, Ring};

const LOW_DIGITS: usize = 3;
/// The members that share their high digits.
const GROUP_MEMBERS: usize = 1 << (3 * LOW_DIGITS);
const GROUP_CHUNKS: usize = GROUP_MEMBERS / CHUNK_MEMBERS;
/// The chunks that eight tables, which fill a level-1 cache, serve before the next eight.
const BLOCK_CHUNKS: usize = 8 * GROUP_CHUNKS;

/// A chunk's eight tables, interleaved: a lookup's address is then one base and a constant, and not one of eight bases
/// that V8 has no registers for.
type Tables = [[Gf128; 8]; 256];
type Digit = [Element<Gf128>; 8];

/// Many elements of one degree, without an allocation for each.
struct Elements {
    width: usize,
    terms: Secret<Gf128>,
}

impl Elements {
    fn zeroed(count: usize, width: usize) -> Self {
        Self { width, terms: Secret::zeroed(count * width) }
    }

    fn count(&self) -> usize {
        self.terms.len() / self.width
    }

    /// `count` sums of products with a `digit`. `route` says which sum takes which element times which entry.
    fn times(&self, digit: &Digit, count: usize, route: impl Iterator<Item = [usize; 3]>) -> Self {
        let mut sums = Self::zeroed(count, self.width + digit[0].terms().len() - 1);
        for [sum, element, entry] in route {
            for (i, &a) in self.terms[element * self.width..][..self.width].iter().enumerate() {
                let terms = sums.terms[sum * sums.width + i..].iter_mut();
                terms.zip(digit[entry].terms()).for_each(|(term, &b)| *term ^= a * b);
            }
        }
        sums
    }
}

impl Ring {
    /// The two halves of the key that a `selector` picks.
    pub(super) fn select(&self, selector: &[Element<Gf128>]) -> [Element<Gf128>; 2] {
        let (low, high) = selector.as_chunks::<8>().0.split_at(LOW_DIGITS);
        let one = Elements { width: 1, terms: Secret::copy_of(&[Gf128::ONE]) };
        let weights = low.iter().rev().fold(one, |weights, digit| {
            let count = 8 * weights.count();
            weights.times(digit, count, (0..count).map(|at| [at, at / 8, at % 8]))
        });
        let mut halves = [0, 1].map(|_| Elements::zeroed(self.size().div_ceil(GROUP_MEMBERS), weights.width));
        for power in 0..weights.width {
            self.weigh_groups(&subset_sums(&weights, power), &mut |group, half, sum| {
                halves[half].terms[group * weights.width + power] = sum;
            });
        }
        let mut first = self.first.into_iter();
        halves.map(|groups| {
            let total = high.iter().fold(groups, |sums, digit| {
                sums.times(digit, sums.count().div_ceil(8), (0..sums.count()).map(|at| [at / 8, at, at % 8]))
            });
            &Element::from_terms(DIGITS, &total.terms)
                ^ &Element::constant(first.next().expect("a half").into())
        })
    }

    /// Gives `take` each group's number, a half of the keys, and the sum of those halves under the `tables`' weights.
    fn weigh_groups(&self, tables: &[Gf128], take: &mut dyn FnMut(usize, usize, Gf128)) {
        let tables = tables.as_chunks::<8>().0.as_chunks::<256>().0;
        let mut sums = Secret::<Gf128>::zeroed(256 * BLOCK_CHUNKS / GROUP_CHUNKS);
        let blocks = self.slabs.iter().flat_map(|slab| slab.chunks(BLOCK_CHUNKS));
        for (first_group, block) in (0..).step_by(BLOCK_CHUNKS / GROUP_CHUNKS).zip(blocks) {
            let sums = &mut sums[..256 * block.len().div_ceil(GROUP_CHUNKS)];
            sums.fill(Gf128::default());
            for (offset, tables) in tables.iter().enumerate() {
                let chunks = block.iter().skip(offset).step_by(GROUP_CHUNKS);
                chunks.zip(sums.as_chunks_mut().0).for_each(|(chunk, sums)| add_chunk(tables, chunk, sums));
            }
            for (at, bits) in sums.chunks(128).enumerate() {
                take(first_group + at / 2, at % 2, combine(bits));
            }
        }
    }
}

/// `Σ xⁱ·bit_i`, in four chains, since each step of one must wait for the last.
fn combine(bits: &[Gf128]) -> Gf128 {
    let step =
        |chains: [Gf128; 4], four: &[Gf128; 4]| unrolled!(I in [0 1 2 3] => chains[I].times_x(4) ^ four[I]);
    Gf128::combine_bits(&bits.as_chunks().0.iter().rev().fold([Gf128::default(); 4], step))
}

/// For each eight `weights`, the sums of every subset of their terms of one `power`, as [`Tables`].
fn subset_sums(weights: &Elements, power: usize) -> Secret<Gf128> {
    let mut tables = Secret::<Gf128>::zeroed(GROUP_CHUNKS * 256 * 8);
    for (chunk, tables) in tables.as_chunks_mut::<8>().0.chunks_mut(256).enumerate() {
        for bit in 0..8 {
            let member = |table: usize| chunk * CHUNK_MEMBERS + 8 * table + bit;
            let eight: [_; 8] =
                core::array::from_fn(|table| weights.terms[member(table) * weights.width + power]);
            let (without, with) = tables.split_at_mut(1 << bit);
            for (with, without) in with.iter_mut().zip(without) {
                *with = unrolled!(I in [0 1 2 3 4 5 6 7] => without[I] ^ eight[I]);
            }
        }
    }
    tables
}

/// Adds, for each of a key's 256 bits, the weights of the chunk's members that have it set.
#[inline(never)]
fn add_chunk(tables: &Tables, chunk: &Chunk, sums: &mut [Gf128; 256]) {
    for (vectors, sums) in chunk.iter().zip(sums.as_chunks_mut::<128>().0) {
        let (low, high) = sums.split_at_mut(64);
        for ((vector, low), high) in V128::as_bytes(vectors).as_chunks::<16>().0.iter().zip(low).zip(high) {
            // Hides the loop from LLVM, which would otherwise add to this address for each byte.
            let vector = core::hint::black_box(vector);
            let sum = |bytes: &[u8]| {
                let [a, b, c, d, e, f, g, h] =
                    unrolled!(I in [0 1 2 3 4 5 6 7] => tables[usize::from(bytes[I])][I]);
                a ^ b ^ c ^ d ^ e ^ f ^ g ^ h
            };
            *low ^= sum(&vector[..8]);
            *high ^= sum(&vector[8..]);
        }
    }
}
