//! From leaves to sums of shares. A tape gives a share's bits, in whole words, and then its trits.

use pqveil_primitives::fields::gf3::{SAMPLED_WORDS, TritVector, Trits, sample_in_place, sampler_words};
use pqveil_primitives::simd::V128;

use super::{Params, Vector};
use crate::challenge::Opening;
use crate::hypercube::{Hypercube, SharePair};
use crate::leaves::Leaves;
use crate::seed_tree::SeedTree;

/// The sums of one repetition's shares.
pub struct ShareSums {
    /// For each bit, over the leaves whose number has it set.
    pub upper_halves: Vec<Vector>,
    pub total: Vector,
}

impl SharePair for Trits {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self { ones: self.ones.swap64(), twos: self.twos.swap64() }
    }
}

/// Apart from its caller, so that the engine keeps its few variables in registers.
#[inline(never)]
fn add_shares(
    bits: &mut Hypercube<V128>,
    trits: &mut Hypercube<Trits>,
    pair: usize,
    (bit_words, trit_words): (&mut [V128], &mut [V128]),
) {
    bits.add(pair, 0, bit_words);
    for (run, words) in trit_words.as_chunks_mut().0.iter_mut().enumerate() {
        trits.add(pair, run * SAMPLED_WORDS, &sample_in_place(words));
    }
}

/// Each repetition's sums, and the commitment to the tree.
pub fn fold(params: &Params, tree: &SeedTree, opening: Option<&Opening>) -> (Vec<ShareSums>, Vec<u8>) {
    let (shape, size) = (&params.shape, params.shared);
    let (bit_words, trit_words) = (size.bits.div_ceil(64), size.trits.div_ceil(64));
    let mut leaves = Leaves::new(tree, bit_words + sampler_words(size.trits), opening);
    let mut bit_cube = Hypercube::new(shape.depth, bit_words);
    let mut trit_cube = Hypercube::new(shape.depth, trit_words);
    let vector = |bits: &[V128], trits: &[Trits]| {
        let trits = TritVector::from_words(size.trits, |word| trits[word].ones.zip_low64(trits[word].twos));
        Vector::new(size.bits, |word| bits[word].words()[0], trits)
    };

    let mut repetitions = Vec::with_capacity(shape.repetitions);
    for repetition in 0..shape.repetitions {
        for pair in 0..1 << (shape.depth - 1) {
            let tapes = leaves.expand(repetition, pair).split_at_mut(bit_words);
            add_shares(&mut bit_cube, &mut trit_cube, pair, tapes);
        }
        let (bits, trits) = (bit_cube.finish(), trit_cube.finish());
        let upper_halves =
            (0..shape.depth).map(|bit| vector(bits.upper_half(bit), trits.upper_half(bit))).collect();
        repetitions.push(ShareSums { upper_halves, total: vector(bits.total(), trits.total()) });
    }
    (repetitions, leaves.commitment())
}
