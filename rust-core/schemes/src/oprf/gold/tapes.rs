//! The sums over one tree's tapes, where most of a batch's time goes.
//!
//! The 64 tapes advance together, two in each vector, so that a word's sums stay in registers. They are added as integers,
//! in halves of words, and reduced mod p once for each row.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

pub const DEPTH: usize = 6;
pub const LEAVES: usize = 1 << DEPTH;
const PAIRS: usize = LEAVES / 2;
const BLOCK_WORDS: usize = Level::One.rate_words();
const ELEMENT_WORDS: usize = Fp384::BYTES / 8;

/// A hasher for each pair of leaves.
pub struct Tapes(Vec<PairHasher>);

impl Tapes {
    pub fn new(salt: &[u8]) -> Self {
        Self((0..PAIRS).map(|_| PairHasher::new(Level::One, b"gold row", salt, 2)).collect())
    }

    /// For each row, where leaf j's tape holds sⱼ: Σ sⱼ into `sums`, and −Σ j·sⱼ into `tags`.
    pub fn fold(&mut self, tree: usize, seeds: &[V128], sums: &mut [Fp384], tags: &mut [Fp384]) {
        let mut streams = Vec::with_capacity(PAIRS);
        for (pair, hasher) in self.0.iter_mut().enumerate() {
            let even = tree * LEAVES + 2 * pair;
            streams
                .push(hasher.expand_blocks([even as u64, even as u64 + 1], [seeds[even], seeds[even + 1]]));
        }
        let words = sums.len() * ELEMENT_WORDS;
        let (mut sum, mut tag) = ([0; 2 * ELEMENT_WORDS], [0; 2 * ELEMENT_WORDS]);
        for start in (0..words).step_by(BLOCK_WORDS) {
            let mut blocks = [&[V128::ZERO; BLOCK_WORDS]; PAIRS];
            for (block, stream) in blocks.iter_mut().zip(&mut streams) {
                *block = stream.read(BLOCK_WORDS).first_chunk().expect("a whole block");
            }
            for word in 0..BLOCK_WORDS.min(words - start) {
                let (row, at) = ((start + word) / ELEMENT_WORDS, 2 * ((start + word) % ELEMENT_WORDS));
                [[sum[at], sum[at + 1]], [tag[at], tag[at + 1]]] = fold_word(&blocks, word);
                if at + 2 == sum.len() {
                    (sums[row], tags[row]) = (Fp384::from_columns(&sum), Fp384::from_columns(&tag));
                }
            }
        }
    }
}

/// Σ sⱼ and −Σ j·sⱼ, each for the low halves of one word of every tape and for the high halves.
#[inline(always)]
fn fold_word(blocks: &[&[V128; BLOCK_WORDS]; PAIRS], word: usize) -> [[i64; 2]; 2] {
    // The sum of the running sums counts pair i 32 − i times, without a product.
    let (mut sums, mut repeated) = ([V128::ZERO; 2], [V128::ZERO; 2]);
    for block in blocks {
        sums = [sums[0].add64(block[word]), sums[1].add64(block[word].shr64(32))];
        repeated = [repeated[0].add64(sums[0]), repeated[1].add64(sums[1])];
    }
    let totals = |part: usize| {
        let ([even, odd], [first, second]) = (sums[part].words(), repeated[part].words());
        let sum = even.wrapping_add(odd);
        [sum, (first.wrapping_add(second) << 1).wrapping_sub(sum << DEPTH).wrapping_sub(odd)]
    };
    // The sums of whole words wrap, but those of their low halves are small enough to be recovered.
    let (whole, high) = (totals(0), totals(1));
    let halves = |at: usize| [whole[at].wrapping_sub(high[at] << 32) as i64, high[at] as i64];
    [halves(0), halves(1)]
}
