use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;
use pqveil_primitives::symmetric::Keccak;

use super::keccak::{self, ROUNDS_BETWEEN_STATES, STATE_BITS, STATES, constrain_permutation};
use super::{Batch, HashGadget};

const STATE_BYTES: usize = STATE_BITS / 8;

/// SHAKE256, with one block of output. Its trace has 800 bytes for each block of secret input.
pub struct Shake256 {
    /// The state after the public start of the message.
    start: Secret<u8>,
}

fn permute(state: &mut [u8], mut record: impl FnMut(&[u8])) {
    let mut keccak = Keccak::default();
    keccak.lanes = core::array::from_fn(|lane| bits::word(state, lane));
    for first in (0..STATES).map(|index| index * ROUNDS_BETWEEN_STATES) {
        keccak.apply_rounds(first..first + ROUNDS_BETWEEN_STATES);
        bits::write_words(state, |lane| keccak.lanes[lane]);
        record(state);
    }
}

impl Shake256 {
    /// The length of a block.
    pub const RATE: usize = 136;

    /// The hash of messages that begin with these whole `public_blocks`, which cost the proof nothing.
    pub fn after(public_blocks: &[[u8; Self::RATE]]) -> Self {
        let mut start = Secret::zeroed(STATE_BYTES);
        for block in public_blocks {
            xor_into(&mut start, block);
            permute(&mut start, |_| ());
        }
        Self { start }
    }

    /// The same as [`HashGadget::trace_bytes`], for constants.
    pub const fn trace_length(input_bytes: usize) -> usize {
        (input_bytes / Self::RATE + 1) * STATES * STATE_BYTES
    }

    fn padding(input_bytes: usize) -> Vec<u8> {
        let mut padding = vec![0; Self::RATE - input_bytes % Self::RATE];
        padding[0] = 0x1f;
        *padding.last_mut().expect("at least one byte") |= 0x80;
        padding
    }
}

impl<F: BinaryField> HashGadget<F> for Shake256 {
    const DEGREE: usize = keccak::DEGREE;

    fn trace_bytes(input_bytes: usize) -> usize {
        Self::trace_length(input_bytes)
    }

    fn evaluate(&self, input: &[u8], trace: &mut Vec<u8>) -> Secret<u8> {
        let mut state = Secret::copy_of(&self.start);
        for block in Secret::concat(&[input, &Self::padding(input.len())]).chunks(Self::RATE) {
            xor_into(&mut state, block);
            permute(&mut state, |state| trace.extend(state));
        }
        Secret::copy_of(&state[..Self::RATE])
    }

    fn constrain(&self, input: &[F], trace: &[F], batch: &mut Batch<F>) -> Secret<F> {
        let padded = Secret::concat(&[input, &batch.keys_of(&Self::padding(input.len() / 8))]);
        let mut state = batch.keys_of(&self.start);
        for (block, states) in padded.chunks(8 * Self::RATE).zip(trace.chunks(STATES * STATE_BITS)) {
            xor_into(&mut state, block);
            constrain_permutation(&state, states, batch);
            state.copy_from_slice(&states[(STATES - 1) * STATE_BITS..]);
        }
        Secret::copy_of(&state[..8 * Self::RATE])
    }
}
