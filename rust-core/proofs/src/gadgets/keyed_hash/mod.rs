//! `F(label, digest; k, a)`: one TurboSHAKE128 call, laid out so that a proof commits to one state of it.
//!
//! The secrets k and a fill two sheets of the state that are not adjacent, and a further lane in each cancels their
//! parity. So θ does not spread them, χ never multiplies two of them, and round 1 is linear. F is the output with its
//! last ι and χ undone, a public bijection, so round 12 is linear too. The state after round 7 is the *checkpoint*:
//! rounds 2 to 5 forward must meet rounds 7 and 6 backward, and rounds 8 to 11 give F in degree 16.
//!
//! The layout is our own. `docs/formats/credentials.md` draws it.

mod block;

use core::array::from_fn;

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, transpose_bits};
use pqveil_primitives::symmetric::{Keccak, ROUND_CONSTANTS};

pub use block::{KEY_BYTES, Layout, Separator};

use super::rounds::{States, along_row, mix, packed_lanes};
use super::sliced::Sliced;
use crate::constraints::{Bits, Constraints, Wires};

/// The length of F: the first row of a state.
pub const OUTPUT_BYTES: usize = 40;
const STATE_BITS: usize = 1600;

/// Keccak-f's number for one of TurboSHAKE's rounds, which go from 1 to 12.
const fn round(number: usize) -> usize {
    11 + number
}

/// One value of F, whose secrets a proof has as wires.
pub struct Call<'a> {
    /// What it is for.
    pub separator: &'a Separator,
    /// The secret k.
    pub key: &'a Bits<Gf128>,
    /// The argument a, which zeros fill up.
    pub argument: &'a Bits<Gf128>,
}

impl Separator {
    /// F, on bytes.
    pub fn hash(&self, key: &[u8], argument: &[u8]) -> Secret<u8> {
        let state = after_rounds(&self.block(key, argument), 11);
        let mixed = mix(from_fn(|lane| V128::splat64(bits::word(&state, lane))));
        let mut output = Secret::zeroed(OUTPUT_BYTES);
        bits::write_words(&mut output, |lane| mixed[lane].words()[0]);
        output
    }
}

/// The state after an odd `count` of rounds. The fast permutation takes only an even one, so the first is here.
fn after_rounds(block: &[u8], count: usize) -> Secret<u8> {
    let mixed = mix(from_fn(|lane| V128::splat64(bits::word(block, lane))));
    let mut keccak = Keccak::default();
    keccak.lanes = from_fn(|lane| {
        let word = |offset| mixed[along_row(lane, offset)].words()[0];
        word(0) ^ (!word(1) & word(2))
    });
    keccak.lanes[0] ^= ROUND_CONSTANTS[round(1)];
    keccak.apply_rounds(round(2)..round(count + 1));
    let mut state = Secret::zeroed(STATE_BITS / 8);
    bits::write_words(&mut state, |lane| keccak.lanes[lane]);
    state
}

/// F on wires, for one call or two.
pub fn constrain<const N: usize>(cs: &mut Constraints<Gf128>, calls: [Call; N]) -> [Wires<Gf128>; N] {
    const { assert!(N == 1 || N == 2) };
    let mut outputs = constrain_all(cs, &calls).into_iter();
    from_fn(|_| outputs.next().expect("one for each call"))
}

/// A call's two forward runs share vectors, and so do the backward runs of both calls. A lane of the meeting point is
/// one constraint, in which the second call has the high half.
fn constrain_all(cs: &mut Constraints<Gf128>, calls: &[Call]) -> Vec<Wires<Gf128>> {
    let sliced = &mut Sliced::new(cs.view());
    let committed: Vec<States> = calls.iter().map(|call| commit(cs, sliced, call)).collect();
    let absent = States::zeroed(sliced, 1);
    let checkpoints = States::second_of([&committed[0], committed.get(1).unwrap_or(&absent)]);
    let undone = checkpoints.backward(sliced, [round(7); 2]);
    let used = V128::from_words(!0, if calls.len() == 2 { !0 } else { 0 });
    let backward = Secret::build(25 * 10, |samples| {
        undone.sample_backward(sliced, [round(6); 2], &mut |states| {
            samples.extend((0..25).map(|lane| pack_part(states.lane(lane), |plane| plane & used)));
        });
    });

    let (mut forward, mut outputs) = (Secret::<Gf128>::zeroed(25 * 17), Vec::new());
    let mut filled = 0;
    for (states, place) in committed.into_iter().zip([Gf128::new(1), Gf128::new(1 << 64)]) {
        let states = (2..5).fold(states, |states, r| states.forward(sliced, [round(r), round(r + 6)]));
        filled = 0;
        let output = Secret::build(8 * OUTPUT_BYTES * 17, |output| {
            states.sample_forward(sliced, [round(5), round(11)], &mut |states| {
                for lane in 0..25 {
                    forward[filled] ^=
                        place * pack_part(states.lane(lane), |plane| plane.zip_low64(V128::ZERO));
                    filled += 1;
                }
                append_output(states, output);
            });
        });
        outputs.push(Wires::from_samples(16, 8 * OUTPUT_BYTES, output));
    }
    let forward = Wires::from_samples(16, 25, Secret::copy_of(&forward[..filled]));
    cs.assert_equal_wires("checkpoint", &forward, &Wires::from_samples(9, 25, backward));
    outputs
}

fn pack_part(planes: &[V128], part: impl Fn(V128) -> V128) -> Gf128 {
    Sliced::pack(&Secret::from_fn(planes.len(), |plane| part(planes[plane])))
}

/// The state after round 1, and the checkpoint.
fn commit(cs: &mut Constraints<Gf128>, sliced: &mut Sliced<Gf128>, call: &Call) -> States {
    let block = call.separator.block_of_wires(cs, call.key, call.argument);
    let start = match call.separator.layout {
        Layout::Narrow => call.separator.linear_first_round(cs, &block),
        Layout::Wide => {
            let start = cs.witness(STATE_BITS, || after_rounds(&block.packed(), 1));
            let input = States::load(sliced, [&block; 2]);
            let reached = packed_lanes(2, |read| input.sample_forward(sliced, [round(1); 2], read));
            let committed = States::load(sliced, [&start; 2]);
            let committed =
                packed_lanes(1, |read| committed.sample(sliced, 1, &mut |_, sample| read(sample)));
            cs.assert_equal_wires("first round", &reached, &committed);
            start
        }
    };
    States::load(sliced, [&start, &cs.witness(STATE_BITS, || after_rounds(&block.packed(), 7))])
}

/// Appends one sample of each wire of F, from that of the second of the `states`, which has been through round 11.
fn append_output(states: &States, output: &mut Vec<Gf128>) {
    // Each lane's 128 planes are two squares side by side, whose transposes are the two words of its elements.
    let mut squares = Secret::<V128>::zeroed(5 * 64);
    for plane in 0..states.width() {
        let row = mix(states.plane(plane));
        for lane in 0..5 {
            let (word, slot) = (row[lane].zip_high64(V128::ZERO), &mut squares[64 * lane + plane % 64]);
            *slot = if plane < 64 { word } else { slot.zip_low64(word) };
        }
    }
    squares.as_chunks_mut().0.iter_mut().for_each(transpose_bits);
    output.extend(squares.iter().map(|&element| Gf128::from(element)));
}
