//! SHAKE (FIPS 202) of many inputs of one length, two at a time.

use super::Keccak;
use crate::Level;
use crate::codec::bits;
use crate::secret::Secret;
use crate::simd::V128;

/// Splits `inputs` into `count` equal parts, and gives `length` bytes for each: of SHAKE128 at level 1, and of
/// SHAKE256 above.
pub fn shake_each(level: Level, inputs: &[u8], count: usize, length: usize) -> Secret<u8> {
    let (rate, input_bytes) = (level.rate_words(), inputs.len() / count.max(1));
    let mut outputs = Secret::zeroed(count * length);
    let mut state = Keccak::<V128>::default();
    for even in (0..count).step_by(2) {
        let indices = [even, (even + 1).min(count - 1)];
        let [first, second] = indices.map(|index| &inputs[index * input_bytes..][..input_bytes]);
        state.lanes = [V128::ZERO; 25];
        let last_word = input_bytes / 8;
        for start in (0..=last_word).step_by(rate) {
            for (word, lane) in (start..=last_word).zip(&mut state.lanes[..rate]) {
                *lane ^= V128::from_words(bits::word(first, word), bits::word(second, word));
            }
            if last_word < start + rate {
                state.lanes[last_word - start] ^= V128::splat64(0x1f << (8 * (input_bytes % 8)));
                state.lanes[rate - 1] ^= V128::splat64(1 << 63);
            }
            state.permute(24);
        }
        for start in (0..length).step_by(8 * rate) {
            if start > 0 {
                state.permute(24);
            }
            for (half, index) in indices.into_iter().enumerate() {
                let block = &mut outputs[index * length..][start..length.min(start + 8 * rate)];
                bits::write_words(block, |word| state.lanes[word].words()[half]);
            }
        }
    }
    outputs
}
