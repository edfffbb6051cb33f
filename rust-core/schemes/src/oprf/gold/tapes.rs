//! The sums over one tree's tapes, where most of a batch's time goes.
//!
//! The 64 tapes advance together, two in each vector, so that a word's sums stay in registers. They are added as integers,
//! in halves of words, and reduced mod p once for each row.

use pqveil_primitives::Level;
use pqveil_primitives::fields::Fp384;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::PairHasher;

pub const DEPTH: usize = 6;
pub const LEAVES: usize = 1 << DEPTH;
const PAIRS: usize = LEAVES / 2;
const BLOCK_WORDS: usize = Level::One.rate_words();
const ELEMENT_WORDS: usize = Fp384::BYTES / 8;

/// A Keccak state for each pair of leaves, which begins with the current blocks of their tapes.
type State = [V128; 25];

pub struct Tapes {
    hasher: PairHasher,
    states: Secret<State>,
}

impl Tapes {
    pub fn new(salt: &[u8]) -> Self {
        Self { hasher: PairHasher::new(Level::One, b"gold row", salt, 2), states: Secret::zeroed(PAIRS) }
    }

    /// For each row, where leaf j's tape holds sⱼ: Σ sⱼ into `sums`, and −Σ j·sⱼ into `tags`.
    pub fn fold(&mut self, tree: usize, seeds: &[V128], sums: &mut [Fp384], tags: &mut [Fp384]) {
        let Self { hasher, states } = self;
        let states: &mut [State; PAIRS] = states.first_chunk_mut().expect("a state for each pair");
        for (pair, state) in states.iter_mut().enumerate() {
            let even = tree * LEAVES + 2 * pair;
            let data = [seeds[even].zip_low64(seeds[even + 1]), seeds[even].zip_high64(seeds[even + 1])];
            hasher.hash_into([even as u64, even as u64 + 1], |word| data[word % 2], state);
        }
        let words = sums.len() * ELEMENT_WORDS;
        let (mut sum, mut tag) = ([0; 2 * ELEMENT_WORDS], [0; 2 * ELEMENT_WORDS]);
        for start in (0..words).step_by(BLOCK_WORDS) {
            if start > 0 {
                states.iter_mut().for_each(|state| hasher.next_block(state));
            }
            for word in 0..BLOCK_WORDS.min(words - start) {
                let (row, at) = ((start + word) / ELEMENT_WORDS, 2 * ((start + word) % ELEMENT_WORDS));
                [[sum[at], sum[at + 1]], [tag[at], tag[at + 1]]] = fold_word(states, word);
                if at + 2 == sum.len() {
                    (sums[row], tags[row]) = (Fp384::from_columns(&sum), Fp384::from_columns(&tag));
                }
            }
        }
    }
}

/// Σ sⱼ and −Σ j·sⱼ, each for the low halves of one word of every tape and for the high halves.
#[inline(always)]
fn fold_word(blocks: &[State; PAIRS], word: usize) -> [[i64; 2]; 2] {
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
