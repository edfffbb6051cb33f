//! The levels, and their hash.

use shake::digest::{ExtendableOutput, Update};
use shake::{Shake128, Shake256};

/// A level and a transform.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The length of a seed, which is half a digest's.
    pub seed_bytes: usize,
    /// A cheat survives each one with probability 2/3.
    pub repetitions: usize,
    /// Whether views also get Unruh's length-preserving commitment.
    pub is_unruh: bool,
}

impl Params {
    /// Level 1, 3 or 5.
    pub fn new(level: u8, is_unruh: bool) -> Self {
        match level {
            1 => Self { seed_bytes: 16, repetitions: 219, is_unruh },
            3 => Self { seed_bytes: 24, repetitions: 329, is_unruh },
            5 => Self { seed_bytes: 32, repetitions: 438, is_unruh },
            _ => panic!("there is no level {level}"),
        }
    }

    /// The length of a digest.
    pub fn digest_bytes(&self) -> usize {
        2 * self.seed_bytes
    }

    /// The length of all the seeds and the salt.
    pub fn coin_bytes(&self) -> usize {
        3 * self.repetitions * self.seed_bytes + super::SALT_BYTES
    }

    /// `length` bytes of the level's SHAKE.
    pub fn shake(&self, parts: &[&[u8]], length: usize) -> Vec<u8> {
        let mut output = vec![0; length];
        match self.seed_bytes {
            16 => Shake128::default().chain(parts.concat()).finalize_xof_into(&mut output),
            _ => Shake256::default().chain(parts.concat()).finalize_xof_into(&mut output),
        }
        output
    }

    /// The hash with the prefix byte `i`, Hᵢ in the Picnic specification.
    pub fn hash(&self, i: u8, parts: &[&[u8]]) -> Vec<u8> {
        self.shake(&[&[i], &parts.concat()], self.digest_bytes())
    }
}
