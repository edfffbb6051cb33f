//! The two provable hashes, as functions and as constraints: sections 1.2 (SHAKE256) and 7 (RainHash) of *Concretely
//! Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the MAYO Trapdoor* (*PoMFRIT*).
//!
//! Constraints take keys that are divided by Δ, so a public bit is 0 or 1 and every formula is the ordinary one.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::gf128::{dot, evaluate, sum};
use crate::keccak::{self, RATE};
use crate::transcript::Transcript;
use crate::vole::lift;
use crate::{bits, gf512, rain};

/// A hash function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    /// SHAKE256, with one block of output.
    Shake,
    /// RainHash.
    Rain,
}

impl Hash {
    /// The degree of its constraints.
    pub const fn degree(self) -> usize {
        if matches!(self, Self::Shake) { 16 } else { 2 }
    }

    /// The length of the trace of one block.
    pub const fn trace_bytes(self) -> usize {
        if matches!(self, Self::Shake) { 800 } else { 448 }
    }

    /// `length` bytes of the hash of `public ‖ secret`.
    pub fn digest(self, public: &[u8], secret: &[u8], length: usize) -> Vec<u8> {
        let input = [public, secret].concat();
        match self {
            Self::Shake => Shake256::default().chain(input).finalize_boxed(length).into_vec(),
            Self::Rain => rain::run(&input, |_, inverse| inverse).0[..length].to_vec(),
        }
    }

    /// The trace of that hash. For SHAKE256 `public` is whole blocks, which have none.
    pub fn trace(self, public: &[u8], secret: &[u8]) -> Vec<u8> {
        let input = [public, secret].concat();
        match self {
            Self::Shake => keccak::trace(&input, |_, _| ()).split_off(public.len() / RATE * 800),
            Self::Rain => rain::run(&input, |_, inverse| inverse).1,
        }
    }

    /// The values that are zero for a true trace, and the output.
    pub fn constraints(self, public: &[u8], secret: &[u128], trace: &[u128]) -> (Vec<u128>, Vec<u128>) {
        match self {
            Self::Shake => shake_constraints(public, secret, trace),
            Self::Rain => rain_constraints(&[&lift(public), secret].concat(), trace),
        }
    }
}

/// Up to λ bits as one element, which is zero only if all are.
pub fn combine(bits: &[u128]) -> u128 {
    evaluate(bits, 0b10)
}

/// The sum of the `constraints`, each times an element of the relation's challenge after the first `skipped`.
pub fn batch(transcript: &Transcript, skipped: usize, constraints: &[u128]) -> u128 {
    let stream = transcript.output("relation", 16 * (skipped + constraints.len()));
    let weights: Vec<u128> = stream.as_chunks().0.iter().map(|&bytes| u128::from_le_bytes(bytes)).collect();
    dot(&weights[skipped..], constraints)
}

/// Output bits whose errors cancel in a batch whose weights are known. `error` gives one wrong bit's.
///
/// The first λ bits are one constraint, so they can make up for any error in the next bit.
pub fn cancelling(error: impl Fn(usize) -> u128) -> Vec<usize> {
    let wrong = crate::gf128::mul(error(128), crate::gf128::inv(error(0)));
    (0..128).filter(|bit| wrong >> bit & 1 == 1).chain([128]).collect()
}

/// The sum of two vectors, as far as the shorter one goes.
pub fn add(a: &[u128], b: &[u128]) -> Vec<u128> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn absorb(state: &[u128], block: &[u128]) -> Vec<u128> {
    [&add(state, block), &state[8 * RATE..]].concat()
}

fn shake_constraints(public: &[u8], secret: &[u128], trace: &[u128]) -> (Vec<u128>, Vec<u128>) {
    let rounds = |state, range: std::ops::Range<usize>| {
        range.fold(state, |a: Vec<_>, round| keccak::forward(&a, round))
    };
    let mut state =
        public.chunks(RATE).fold(vec![0; 1600], |a, block| rounds(absorb(&a, &lift(block)), 0..24));
    let mut constraints = Vec::new();
    let padded = [secret, &lift(&keccak::padding(secret.len() / 8))].concat();
    for (block, states) in padded.chunks(8 * RATE).zip(trace.chunks(4 * 1600)) {
        state = absorb(&state, block);
        let mut differences = Vec::new();
        for (first, next) in (0..).step_by(6).zip(states.chunks(1600)) {
            let behind = keccak::backward(&keccak::backward(next, first + 5), first + 4);
            differences.push(add(&rounds(state, first..first + 4), &behind));
            state = next.to_vec();
        }
        // The same lane of two neighbouring differences makes one constraint.
        for pair in differences.chunks(2) {
            constraints
                .extend(pair[0].chunks(64).zip(pair[1].chunks(64)).map(|(a, b)| combine(&[a, b].concat())));
        }
    }
    (constraints, state[..8 * RATE].to_vec())
}

fn rain_constraints(input: &[u128], trace: &[u128]) -> (Vec<u128>, Vec<u128>) {
    let element = |bits: &[u128]| std::array::from_fn(|i| combine(&bits[128 * i..][..128]));
    let (mut state, mut constraints) = (input.to_vec(), Vec::new());
    for (round, inverse) in rain::ROUNDS.iter().zip(trace.chunks(512)) {
        let product = gf512::mul(element(&add(&state, &lift(&round.constant))), element(inverse));
        constraints.extend(gf512::add(product, gf512::ONE));
        let entry = |row: &Vec<u8>| sum((0..512).map(|i| inverse[i] * u128::from(bits::get(row, i))));
        state = round.matrix.iter().map(entry).collect();
    }
    (constraints, add(&state, input))
}
