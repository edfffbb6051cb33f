//! SHAKE256 of FIPS 202: a sponge around the [`keccak`] gadget.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;

use super::{HashGadget, keccak};
use crate::constraints::{Bits, Constraints};

/// SHAKE256, with one block of output. Its trace has 800 bytes for each block of secret input.
pub struct Shake256 {
    /// The state after the public start of the message.
    start: Secret<u8>,
}

impl Shake256 {
    /// The length of a block.
    pub const RATE: usize = 136;

    /// The hash of messages that begin with these whole `public_blocks`, which cost the proof nothing.
    pub fn after(public_blocks: &[[u8; Self::RATE]]) -> Self {
        Self { start: absorb(Secret::zeroed(keccak::STATE_BYTES), public_blocks.as_flattened()) }
    }
}

fn absorb(start: Secret<u8>, blocks: &[u8]) -> Secret<u8> {
    blocks.chunks(Shake256::RATE).fold(start, |mut state, block| {
        xor_into(&mut state, block);
        keccak::permute(&state)
    })
}

fn padding(input_bytes: usize) -> Vec<u8> {
    let mut padding = vec![0; Shake256::RATE - input_bytes % Shake256::RATE];
    padding[0] = 0x1f;
    *padding.last_mut().expect("at least one byte") |= 0x80;
    padding
}

impl<F: BinaryField> HashGadget<F> for Shake256 {
    fn digest(&self, input: &[u8]) -> Secret<u8> {
        let padded = Secret::concat(&[input, &padding(input.len())]);
        Secret::copy_of(&absorb(Secret::copy_of(&self.start), &padded)[..Self::RATE])
    }

    fn constrain(&self, cs: &mut Constraints<F>, name: &'static str, input: &Bits<F>) -> Bits<F> {
        assert!(input.length().is_multiple_of(8), "lengths");
        let padded = input.then(&cs.public(&padding(input.length() / 8)));
        let mut state = cs.public(&self.start);
        for block in padded.chunks(8 * Self::RATE) {
            state = keccak::constrain(cs, name, state ^ &block);
        }
        state.slice(0..8 * Self::RATE)
    }
}
