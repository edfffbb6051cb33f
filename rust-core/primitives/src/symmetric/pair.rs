//! Two TurboSHAKE calls at once, one in each word of a vector. Nearly all of a proof's time is spent here.
//!
//! Each call hashes `label ‖ salt ‖ index ‖ data`, where the label and the little-endian index are eight bytes
//! and everything is a whole number of words. A label fixes the lengths of what follows it.

use super::Keccak;
use crate::Level;
use crate::codec::bits;
use crate::secret::{Secret, wipe};
use crate::simd::{Kernel, V128, Wide, dispatch};

/// What an indexed hash is for.
pub type Label = &'static [u8; 8];

/// The pairs that are worth hashing together. WebAssembly's vectors hold only one, and it has faster calls for that.
pub const BATCH: usize = if cfg!(target_arch = "wasm32") { 1 } else { 4 };

/// Keeps indexed hashes apart from transcripts.
const DOMAIN: u64 = 0x22;
const ROUNDS: usize = 12;

/// Writes the label and the salt, and returns the position of the index.
fn write_prefix(lanes: &mut [V128; 25], label: Label, salt: &[u8]) -> usize {
    let (words, rest) = salt.as_chunks();
    assert!(rest.is_empty());
    for (lane, word) in lanes.iter_mut().zip([label].into_iter().chain(words)) {
        *lane = V128::splat64(u64::from_le_bytes(*word));
    }
    1 + words.len()
}

fn pad(lanes: &mut [V128; 25], position: usize, rate: usize) {
    lanes[position] ^= V128::splat64(DOMAIN);
    lanes[rate - 1] ^= V128::splat64(1 << 63);
}

/// Hashes many pairs of short inputs under one label and salt.
pub struct PairHasher {
    /// The padded block. Only the index and the data change from call to call.
    input: [V128; 25],
    state: Keccak<V128>,
    index_position: usize,
    data_words: usize,
    rate: usize,
}

impl PairHasher {
    /// A hasher for inputs of `data_words` words, which must fit in one block with the rest.
    pub fn new(level: Level, label: Label, salt: &[u8], data_words: usize) -> Self {
        let rate = level.rate_words();
        let mut input = [V128::ZERO; 25];
        let index_position = write_prefix(&mut input, label, salt);
        let end = index_position + 1 + data_words;
        assert!(end < rate);
        pad(&mut input, end, rate);
        Self { input, state: Keccak::default(), index_position, data_words, rate }
    }

    /// Hashes two inputs, whose words `data` gives by position, and returns their first blocks of output.
    #[inline]
    pub fn hash(&mut self, indices: [u64; 2], data: impl Fn(usize) -> V128) -> &[V128] {
        self.set_input(indices, data);
        self.state.permute_from(&mut self.input, ROUNDS);
        &self.state.lanes[..self.rate]
    }

    #[inline(always)]
    fn set_input(&mut self, indices: [u64; 2], data: impl Fn(usize) -> V128) {
        let input = &mut self.input[self.index_position..][..1 + self.data_words];
        input[0] = V128::from_words(indices[0], indices[1]);
        match &mut input[1..] {
            // A seed at level 1, for which a loop would cost more than the copy.
            [low, high] => (*low, *high) = (data(0), data(1)),
            words => words.iter_mut().enumerate().for_each(|(word, lane)| *lane = data(word)),
        }
    }

    /// Room for [`Self::hash_into`] to give at least `words` words.
    pub fn room(&self, words: usize) -> Secret<V128> {
        Secret::zeroed((words - 1) / self.rate * self.rate + self.input.len())
    }

    /// Hashes two inputs into a [`Self::room`]. What follows the words that were asked for there is not output.
    #[inline(always)]
    pub fn hash_into(&mut self, indices: [u64; 2], data: impl Fn(usize) -> V128, room: &mut [V128]) {
        self.set_input(indices, data);
        self.state.squeeze_from(&mut self.input, ROUNDS, self.rate, room);
    }

    /// Replaces the one block in a `room` of one state by the block that follows it.
    #[inline]
    pub fn next_block(&mut self, room: &mut [V128; 25]) {
        self.state.permute_other(room, ROUNDS);
    }

    /// Hashes a [`BATCH`] of pairs, as many at a time as the processor's vectors hold.
    ///
    /// `input(pair, word)` is a pair's indices for word 0, and then its data. Each pair gets an equal share of `output`.
    #[inline]
    pub fn hash_batch(&self, input: impl Fn(usize, usize) -> V128, output: &mut [V128]) {
        dispatch(Batch { hasher: self, input, output });
    }

    /// The first five words of what [`Self::hash`] gives, for less work. There is no more output to read.
    #[inline(always)]
    pub fn hash_short(&mut self, indices: [u64; 2], data: impl Fn(usize) -> V128) -> [V128; 5] {
        self.set_input(indices, data);
        self.state.first_row_from(&mut self.input, ROUNDS)
    }

    /// Hashes two inputs of 128 bits to 128 bits each.
    #[inline(always)]
    pub fn hash_blocks(&mut self, indices: [u64; 2], [a, b]: [V128; 2]) -> [V128; 2] {
        let words = [a.zip_low64(b), a.zip_high64(b)];
        let [low, high, ..] = self.hash_short(indices, |word| words[word % 2]);
        [low.zip_low64(high), low.zip_high64(high)]
    }

    /// Hashes two inputs of 128 bits to two streams.
    #[inline]
    pub fn expand_blocks(&mut self, indices: [u64; 2], [a, b]: [V128; 2]) -> PairOutput<'_> {
        self.hash(indices, |word| [a.zip_low64(b), a.zip_high64(b)][word]);
        self.output()
    }

    /// The whole output of the two inputs that [`Self::hash`] took last.
    #[inline]
    pub fn output(&mut self) -> PairOutput<'_> {
        PairOutput { state: &mut self.state, position: 0, rate: self.rate }
    }
}

struct Batch<'a, I> {
    hasher: &'a PairHasher,
    input: I,
    output: &'a mut [V128],
}

impl<I: Fn(usize, usize) -> V128> Kernel for Batch<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self) {
        let Self { hasher: PairHasher { input: block, index_position, data_words, rate, .. }, input, output } =
            self;
        let (words, mut state) = (output.len() / BATCH, Keccak::<W>::default());
        for first in (0..BATCH).step_by(W::PAIRS) {
            for (lane, word) in state.lanes.iter_mut().zip(block) {
                *lane = W::gather(|_| *word);
            }
            for word in 0..=*data_words {
                state.lanes[index_position + word] = W::gather(|pair| input(first + pair, word));
            }
            for start in (0..words).step_by(*rate) {
                state.permute_inline(ROUNDS);
                for pair in 0..W::PAIRS {
                    let rest = &mut output[(first + pair) * words..][start..words];
                    rest.iter_mut()
                        .zip(&state.lanes[..*rate])
                        .for_each(|(word, lane)| *word = lane.pair(pair));
                }
            }
        }
    }
}

/// Two streams of output, side by side.
pub struct PairOutput<'a> {
    state: &'a mut Keccak<V128>,
    /// The next unread word of the current blocks.
    position: usize,
    rate: usize,
}

impl PairOutput<'_> {
    /// The next words: at least one, and at most `limit`.
    #[inline(always)]
    pub fn read(&mut self, limit: usize) -> &[V128] {
        if self.position == self.rate {
            self.state.permute(ROUNDS);
            self.position = 0;
        }
        let start = self.position;
        self.position += limit.min(self.rate - start);
        &self.state.lanes[start..self.position]
    }

    /// The next word.
    #[inline(always)]
    pub fn word(&mut self) -> V128 {
        self.read(1)[0]
    }
}

impl Drop for PairHasher {
    fn drop(&mut self) {
        wipe(&mut self.input);
    }
}

/// Hashes two long inputs of the same length, with indices 0 and 1.
pub struct PairSponge {
    state: Keccak<V128>,
    position: usize,
    level: Level,
}

impl PairSponge {
    /// Starts both inputs.
    pub fn new(level: Level, label: Label, salt: &[u8]) -> Self {
        let mut state = Keccak::default();
        let position = write_prefix(&mut state.lanes, label, salt);
        assert!(position + 1 < level.rate_words());
        let mut sponge = Self { state, position, level };
        sponge.absorb(&[V128::from_words(0, 1)]);
        sponge
    }

    /// Adds some words to each input.
    #[inline(always)]
    pub fn absorb(&mut self, words: &[V128]) {
        let (mut position, rate) = (self.position, self.level.rate_words());
        for &word in words {
            self.state.lanes[position] ^= word;
            position += 1;
            if position == rate {
                self.state.permute(ROUNDS);
                position = 0;
            }
        }
        self.position = position;
    }

    /// [`Self::absorb`] for a long run of encoded words, which it takes a block at a time.
    pub fn absorb_bytes(&mut self, mut words: &[[u8; 16]]) {
        let rate = self.level.rate_words();
        while !words.is_empty() {
            let block;
            (block, words) = words.split_at(words.len().min(rate - self.position));
            let lanes = self.state.lanes[self.position..].iter_mut();
            lanes.zip(block).for_each(|(lane, word)| *lane ^= V128::load(word));
            self.position += block.len();
            if self.position == rate {
                self.state.permute(ROUNDS);
                self.position = 0;
            }
        }
    }

    /// The 2λ-bit digest of input 0, then that of input 1.
    pub fn digests(mut self) -> Vec<u8> {
        pad(&mut self.state.lanes, self.position, self.level.rate_words());
        self.state.permute(ROUNDS);
        let output = &self.state.lanes[..2 * self.level.words()];
        let mut digests = vec![0; size_of_val(output)];
        bits::write_words(&mut digests, |word| output[word % output.len()].words()[word / output.len()]);
        digests
    }
}
