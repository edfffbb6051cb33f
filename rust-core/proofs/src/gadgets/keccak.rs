//! Keccak-f\[1600\] in degree 16, as in section 1.2 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head
//! Proofs and the MAYO Trapdoor* (*PoMFRIT*). Every sixth state is committed, and four rounds forward from one must
//! meet two rounds backward from the next: χ has degree 2, and its inverse degree 3.

use core::array::from_fn;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::Keccak;

use super::rounds::{States, packed_lanes};
use super::sliced::Sliced;
use crate::constraints::{Bits, Constraints};

pub const STATE_BYTES: usize = 200;
const STATE_BITS: usize = 8 * STATE_BYTES;
const ROUNDS_BETWEEN_STATES: usize = 6;
const COMMITTED_STATES: usize = 4;
const FORWARD_ROUNDS: usize = 4;

/// The states after 6, 12, 18 and 24 rounds.
fn trace(input: &[u8]) -> Secret<u8> {
    let mut keccak = Keccak::default();
    keccak.lanes = from_fn(|lane| bits::word(input, lane));
    let mut trace = Secret::zeroed(COMMITTED_STATES * STATE_BYTES);
    for (state, first) in trace.chunks_exact_mut(STATE_BYTES).zip((0..).step_by(ROUNDS_BETWEEN_STATES)) {
        keccak.apply_rounds(first..first + ROUNDS_BETWEEN_STATES);
        bits::write_words(state, |lane| keccak.lanes[lane]);
    }
    trace
}

/// The permutation, on bytes.
pub fn permute(input: &[u8]) -> Secret<u8> {
    Secret::copy_of(&trace(input)[(COMMITTED_STATES - 1) * STATE_BYTES..])
}

/// The permutation, on wires.
pub fn constrain<F: BinaryField>(cs: &mut Constraints<F>, name: &'static str, input: Bits<F>) -> Bits<F> {
    let committed = cs.witness(COMMITTED_STATES * STATE_BITS, || trace(&input.packed()));
    let mut states: Vec<Bits<F>> = [input].into_iter().chain(committed.chunks(STATE_BITS)).collect();
    let sliced = &mut Sliced::new(cs.view());
    for first in (0..COMMITTED_STATES).step_by(2) {
        let start = first * ROUNDS_BETWEEN_STATES;
        let middle = start + FORWARD_ROUNDS;
        let both = |round| [round, round + ROUNDS_BETWEEN_STATES];
        let before = States::load(sliced, [&states[first], &states[first + 1]]);
        let before = (start..middle - 1).fold(before, |states, round| states.forward(sliced, both(round)));
        let forward = packed_lanes(16, |read| before.sample_forward(sliced, both(middle - 1), read));
        let after = States::load(sliced, [&states[first + 1], &states[first + 2]]);
        let after = after.backward(sliced, both(middle + 1));
        let backward = packed_lanes(9, |read| after.sample_backward(sliced, both(middle), read));
        cs.assert_equal_wires(name, &forward, &backward);
    }
    states.remove(COMMITTED_STATES)
}
