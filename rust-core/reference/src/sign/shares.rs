//! The parties' shares. The bits are x and s; the trits are t and, in a ring, c, e and a.

use super::vector::{Size, Vector};
use super::{Function, Signers};
use crate::bits;
use crate::gf3_pow49::DEGREE;
use crate::seed_tree::SeedTree;
use crate::trit_sampler::{self, BATCH_BYTES, BATCH_TRITS};

#[derive(Clone, Copy)]
pub struct Sizes {
    pub shared: Size,
    /// All but s and a, which keep their random sums.
    pub corrected: Size,
    /// z, and in a ring d.
    pub published: Size,
}

impl Sizes {
    pub fn of(signers: &Signers) -> Self {
        let Function { n, m, .. } = *signers.function();
        let members = signers.members().len();
        let element = if members == 0 { 0 } else { DEGREE };
        Self {
            shared: Size { bits: n + m, trits: m + element + members + element },
            corrected: Size { bits: n, trits: m + element + members },
            published: Size { bits: m, trits: element },
        }
    }
}

/// c, e and a, of a share in a ring.
pub fn ring_parts<'a>(function: &Function, share: &'a Vector) -> [&'a [u8]; 3] {
    let (c, rest) = share.trits[function.m..].split_at(DEGREE);
    let (e, a) = rest.split_at(rest.len() - DEGREE);
    [c, e, a]
}

/// A tape gives the bits, in whole 64-bit words, and then batches of trits.
fn share(tree: &SeedTree, size: Size, repetition: usize, leaf: usize) -> Vector {
    let bit_bytes = 8 * size.bits.div_ceil(64);
    let tape = tree.tape(repetition, leaf, bit_bytes + BATCH_BYTES * size.trits.div_ceil(BATCH_TRITS));
    let (bits, trits) = tape.split_at(bit_bytes);
    Vector { bits: bits::spread(bits), trits: trit_sampler::sample(trits) }.prefix(size)
}

/// For each bit of the leaves' numbers, the sums of the shares where it is 0 and where it is 1, less the `hidden` one.
pub fn halves(tree: &SeedTree, size: Size, repetition: usize, hidden: Option<usize>) -> Vec<[Vector; 2]> {
    let mut halves = vec![[Vector::zero(size), Vector::zero(size)]; tree.shape.depth];
    for leaf in (0..1 << tree.shape.depth).filter(|&leaf| Some(leaf) != hidden) {
        let share = share(tree, size, repetition, leaf);
        for (bit, pair) in halves.iter_mut().enumerate() {
            pair[leaf >> bit & 1].add(&share);
        }
    }
    halves
}
