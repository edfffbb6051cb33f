use pqveil_primitives::Level;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_primitives::transcript::Transcript;

use super::function::WIDTH;

/// The words that hold one bit for each position.
pub const WORDS: usize = WIDTH.div_ceil(64);

/// A public, uniform permutation of the positions. Position i of π(v) is `v[sources[i]]`.
pub struct Permutation {
    sources: [u16; WIDTH],
}

impl Permutation {
    /// A Fisher–Yates shuffle, from the last position down.
    pub fn new(seed: &[u8]) -> Self {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/sign/permutation");
        let mut stream = transcript.append("seed", seed).output("draws");
        let mut draws = core::iter::repeat_with(|| {
            let mut word = [0; 8];
            stream.squeeze(&mut word);
            [0, 2, 4, 6].map(|at| usize::from(u16::from_le_bytes([word[at], word[at + 1]])))
        })
        .flatten();

        let mut sources = core::array::from_fn(|position| position as u16);
        for count in (2..=WIDTH).rev() {
            // Lemire's method: without the first 2¹⁶ mod count of each run, all runs are equally long.
            let is_fair = |scaled: &usize| scaled & 0xffff >= count || scaled & 0xffff >= 0x10000 % count;
            let scaled = draws.by_ref().map(|draw| draw * count).find(is_fair).expect("an endless stream");
            sources.swap(count - 1, scaled >> 16);
        }
        Self { sources }
    }

    /// Permutes up to 64 items at once. An item is two planes of bits, whose words `word(item, index)` gives.
    ///
    /// Word `index` of an item is at `64 · index + item` in the result.
    pub fn apply(&self, items: usize, word: impl Fn(usize, usize) -> V128) -> Secret<V128> {
        // Transposed, one vector holds one position of every item.
        let mut positions = Secret::zeroed(64 * WORDS);
        for (index, square) in positions.as_chunks_mut().0.iter_mut().enumerate() {
            (0..items).for_each(|item| square[item] = word(item, index));
            transpose_bits(square);
        }
        let mut permuted = Secret::zeroed(64 * WORDS);
        for (position, &source) in permuted.iter_mut().zip(&self.sources) {
            *position = positions[usize::from(source)];
        }
        permuted.as_chunks_mut().0.iter_mut().for_each(transpose_bits);
        permuted
    }
}
