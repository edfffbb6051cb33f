//! ZKB++: section 3.2 and Scheme 1 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*, with
//! the Fiat–Shamir transform or Unruh's (section 5 there). Hashes and bytes are those of the Picnic specification,
//! v3.0, which also salts them.
//!
//! In each repetition three parties run a circuit on shares of its input and commit to their *views*. The challenge e
//! opens parties e and e + 1. The verifier runs the first, and is sent the AND results of the second.

mod challenge;
mod commitments;
mod parties;
mod prover;
mod verifier;
mod views;

pub use prover::prove;
pub use verifier::{proof_bytes, verify};

use pqveil_primitives::Level;
use pqveil_primitives::boolean::Circuit;

use crate::SALT_BYTES;

const PARTIES: usize = 3;
/// The party whose share of the input is not on its tape.
const LAST_PARTY: usize = 2;
/// Repetitions that run side by side: one in each bit of a vector.
const LANES: usize = 128;

/// A strength and a transform.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// Fixes the hash, the lengths of seeds and digests, and the repetitions.
    pub level: Level,
    /// Whether views are also committed to at their own length, as Unruh's transform asks.
    pub unruh: bool,
}

impl Params {
    /// A cheater passes one repetition in 2 cases of 3, so it takes ⌈λ / log₂(3/2)⌉.
    pub const fn repetitions(self) -> usize {
        match self.level {
            Level::One => 219,
            Level::Three => 329,
            Level::Five => 438,
        }
    }

    /// The secret, uniform bytes that a proof needs: every party's seed, and then the salt.
    pub const fn randomness_bytes(self) -> usize {
        PARTIES * self.repetitions() * self.level.bytes() + SALT_BYTES
    }
}

/// "I know an input on which this circuit gives this output."
pub struct Statement<'a, C> {
    /// The strength and the transform.
    pub params: Params,
    /// The circuit.
    pub circuit: &'a C,
    /// Its output.
    pub output: &'a [u8],
    /// Hashed before the salt. Nothing else binds the circuit and the output, so this must.
    pub binding: &'a [u8],
    /// Hashed last.
    pub message: &'a [u8],
}

/// The lengths in one proof, in bytes.
#[derive(Clone, Copy)]
struct Sizes {
    params: Params,
    seed: usize,
    digest: usize,
    input: usize,
    ands: usize,
    output: usize,
}

impl Sizes {
    fn of(statement: &Statement<impl Circuit>) -> Self {
        let Statement { params, circuit, output, .. } = *statement;
        let (seed, digest) = (params.level.bytes(), params.level.digest_bytes());
        Self {
            params,
            seed,
            digest,
            input: circuit.input_bytes(),
            ands: circuit.and_gates().div_ceil(8),
            output: output.len(),
        }
    }

    /// The share of the input that a party's seed does not give.
    fn given_input(&self, party: usize) -> usize {
        if party == LAST_PARTY { self.input } else { 0 }
    }

    /// A party's Unruh commitment.
    fn unruh(&self, party: usize) -> usize {
        if self.params.unruh { self.seed + self.given_input(party) + self.ands } else { 0 }
    }
}
