//! SHAKE (FIPS 202) and TurboSHAKE (RFC 9861), one message at a time.

use super::Keccak;
use crate::Level;
use crate::codec::bits;
use crate::secret::Secret;

const STATE_BYTES: usize = 200;

/// An extendable-output function: absorb any number of times, then squeeze any number of times.
pub struct Sponge {
    state: Keccak<u64>,
    rate: usize,
    rounds: usize,
    /// The byte that ends the message; `None` once squeezing has begun.
    domain: Option<u8>,
    position: usize,
}

impl Sponge {
    /// An empty SHAKE256 sponge, whatever the level.
    pub fn shake256() -> Self {
        Self::shake(Level::Five)
    }

    /// SHAKE128 at level 1, and SHAKE256 above.
    pub fn shake(level: Level) -> Self {
        Self::new(8 * level.rate_words(), 24, 0x1f)
    }

    /// TurboSHAKE128 at level 1 and TurboSHAKE256 above, with a domain byte from 0x01 to 0x7f.
    pub fn turbo(level: Level, domain: u8) -> Self {
        Self::new(8 * level.rate_words(), 12, domain)
    }

    fn new(rate: usize, rounds: usize, domain: u8) -> Self {
        Self { state: Keccak::default(), rate, rounds, domain: Some(domain), position: 0 }
    }

    /// An independent sponge in the same state.
    pub fn fork(&self) -> Self {
        let mut state = Keccak::default();
        state.lanes = self.state.lanes;
        Self { state, ..*self }
    }

    /// The state of a sponge that is still absorbing, so that a long message can arrive over several calls.
    pub fn save(&self) -> Secret<u8> {
        let mut saved = Secret::zeroed(STATE_BYTES + 1);
        bits::write_words(&mut saved[..STATE_BYTES], |lane| self.state.lanes[lane]);
        saved[STATE_BYTES] = self.position as u8;
        saved
    }

    /// Goes on from what [`Self::save`] gave for a sponge of the same kind, or from the start if that is empty.
    pub fn resume(mut self, saved: &[u8]) -> Self {
        self.state.lanes = core::array::from_fn(|lane| bits::word(saved, lane));
        self.position = bits::word(saved, STATE_BYTES / 8) as usize;
        self
    }

    /// Adds `bytes` to the message.
    pub fn absorb(&mut self, mut bytes: &[u8]) -> &mut Self {
        assert!(self.domain.is_some(), "absorbing after squeezing");
        while !bytes.is_empty() {
            let taken = if self.position.is_multiple_of(8) && bytes.len() >= 8 {
                let lanes = &mut self.state.lanes[self.position / 8..self.rate / 8];
                let words = bytes.as_chunks().0;
                for (lane, word) in lanes.iter_mut().zip(words) {
                    *lane ^= u64::from_le_bytes(*word);
                }
                8 * lanes.len().min(words.len())
            } else {
                self.add_byte(self.position, bytes[0]);
                1
            };
            bytes = &bytes[taken..];
            self.position += taken;
            if self.position == self.rate {
                self.next_block();
            }
        }
        self
    }

    /// Fills `output` with the next bytes of output.
    pub fn squeeze(&mut self, mut output: &mut [u8]) {
        if let Some(domain) = self.domain.take() {
            self.add_byte(self.position, domain);
            self.add_byte(self.rate - 1, 0x80);
            self.next_block();
        }
        while !output.is_empty() {
            if self.position == self.rate {
                self.next_block();
            }
            let word = self.state.lanes[self.position / 8].to_le_bytes();
            let given = match output.first_chunk_mut() {
                Some(chunk) if self.position.is_multiple_of(8) => {
                    *chunk = word;
                    8
                }
                _ => {
                    output[0] = word[self.position % 8];
                    1
                }
            };
            output = &mut output[given..];
            self.position += given;
        }
    }

    /// The next `length` bytes of output.
    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut output = vec![0; length];
        self.squeeze(&mut output);
        output
    }

    /// The next `length` bytes of output, to be kept secret.
    pub fn secret(&mut self, length: usize) -> Secret<u8> {
        let mut output = Secret::zeroed(length);
        self.squeeze(&mut output);
        output
    }

    fn add_byte(&mut self, position: usize, byte: u8) {
        self.state.lanes[position / 8] ^= u64::from(byte) << (8 * (position % 8));
    }

    fn next_block(&mut self) {
        self.state.permute(self.rounds);
        self.position = 0;
    }
}
