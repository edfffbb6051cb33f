//! Grinding: a challenge counts only if its counter also hashes to some zero bits.

use crate::transcript::Transcript;
use crate::{bits, hash};

/// What one counter hashes to.
#[derive(Clone)]
pub struct Attempt {
    /// The counter.
    pub counter: u32,
    /// How many zeros the hash's first 64 bits begin with.
    pub zero_bits: u32,
    /// The bits after those 64, padded with zeros to whole bytes.
    pub challenge: Vec<u8>,
}

/// The attempts at one point of a transcript.
pub struct Grinder {
    lambda: usize,
    digest: Vec<u8>,
    challenge_bits: usize,
}

impl Grinder {
    /// Attempts with challenges of `challenge_bits` bits.
    pub fn new(transcript: &Transcript, label: &str, challenge_bits: usize) -> Self {
        Self { lambda: transcript.lambda, digest: transcript.digest(label), challenge_bits }
    }

    /// Attempts that are wanted for their zeros alone. The transcript takes the counter and gives the challenge.
    pub fn for_zeros(transcript: &Transcript) -> Self {
        Self::new(transcript, "grind", 0)
    }

    /// The attempt of `counter`.
    pub fn attempt(&self, counter: u32) -> Attempt {
        let length = 8 + self.challenge_bits.div_ceil(8);
        let output = hash::indexed(self.lambda, b"grinding", &self.digest, counter.into(), &[], length);
        let zero_bits = (0..64).take_while(|&bit| !bits::get(&output, bit)).count() as u32;
        let mut challenge = output[8..].to_vec();
        for spare in self.challenge_bits..8 * challenge.len() {
            challenge[spare / 8] &= !(1 << (spare % 8));
        }
        Attempt { counter, zero_bits, challenge }
    }

    /// The attempt with the smallest counter that is `wanted`.
    pub fn first(&self, wanted: impl FnMut(&Attempt) -> bool) -> Attempt {
        (0..=u32::MAX).map(|counter| self.attempt(counter)).find(wanted).expect("no counter is wanted")
    }
}
