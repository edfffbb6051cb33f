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

use super::rounds::{States, along_row, mix};
use super::sliced::Sliced;
use crate::constraints::{Bits, Constraints, Element, Wires};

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

/// F on wires, for one call or two. Two share the vectors of their backward rounds.
pub fn constrain<const N: usize>(cs: &mut Constraints<Gf128>, calls: [Call; N]) -> [Wires<Gf128>; N] {
    const { assert!(N == 1 || N == 2) };
    let sliced = &mut Sliced::new(cs.view());
    let traces = calls.map(|call| Trace::commit(cs, sliced, &call));
    let checkpoints = States::load(sliced, [&traces[0].checkpoint, &traces[N - 1].checkpoint]);
    let backward = [7, 6].iter().fold(checkpoints, |states, &r| states.backward(sliced, [round(r); 2]));
    let mut meeting: [Secret<V128>; 25] = from_fn(|_| Secret::zeroed(sliced.planes(16)));
    let mut half = 0;
    let outputs = traces.map(|Trace { start, checkpoint }| {
        let before = States::load(sliced, [&start, &checkpoint]);
        let forward = (2..6).fold(before, |states, r| states.forward(sliced, [round(r), round(r + 6)]));
        for (lane, planes) in meeting.iter_mut().enumerate() {
            for (plane, &reached) in planes.iter_mut().zip(forward.lane(lane)) {
                *plane = if half == 0 { reached.zip_low64(V128::ZERO) } else { plane.zip_low64(reached) };
            }
        }
        half += 1;
        unslice(&forward.first_mixed_row(), forward.degree)
    });
    let used = V128::from_words(!0, if N == 2 { !0 } else { 0 });
    for (lane, planes) in meeting.iter_mut().enumerate() {
        planes.iter_mut().zip(backward.lane(lane)).for_each(|(plane, &undone)| *plane ^= undone & used);
        let difference: Element<Gf128> = sliced.pack(planes, 16);
        cs.assert_zero("checkpoint", &difference);
    }
    outputs
}

/// The two states of one call that have degree 1.
struct Trace {
    /// The state after round 1.
    start: Bits<Gf128>,
    checkpoint: Bits<Gf128>,
}

impl Trace {
    fn commit(cs: &mut Constraints<Gf128>, sliced: &mut Sliced<Gf128>, call: &Call) -> Self {
        let block = call.separator.block_of_wires(cs, call.key, call.argument);
        let start = match call.separator.layout {
            Layout::Narrow => call.separator.linear_first_round(cs, &block),
            Layout::Wide => {
                let start = cs.witness(STATE_BITS, || after_rounds(&block.packed(), 1));
                let reached = States::load(sliced, [&block; 2]).forward(sliced, [round(1); 2]);
                let committed = States::load(sliced, [&start; 2]);
                for lane in 0..25 {
                    cs.assert_zero(
                        "first round",
                        &(&reached.pack(sliced, lane) ^ &committed.pack(sliced, lane)),
                    );
                }
                start
            }
        };
        Self { start, checkpoint: cs.witness(STATE_BITS, || after_rounds(&block.packed(), 7)) }
    }
}

/// The wires of a row, from its planes: any plane of true bits, and then 128 for each further term.
fn unslice(planes: &[[u64; 5]], degree: usize) -> Wires<Gf128> {
    let (true_bits, coefficients) = planes.split_at(planes.len() % 128);
    let length = 8 * OUTPUT_BYTES;
    let terms = Secret::build((degree + 1) * length, |terms| {
        for row in true_bits {
            terms.extend((0..length).map(|at| Gf128::new((row[at / 64] >> (at % 64) & 1).into())));
        }
        let mut square = Secret::zeroed(64);
        for (planes, lane) in
            coefficients.chunks(128).flat_map(|planes| (0..5).map(move |lane| (planes, lane)))
        {
            (0..64).for_each(|row| square[row] = V128::from_words(planes[row][lane], planes[64 + row][lane]));
            transpose_bits(square.first_chunk_mut().expect("a square"));
            terms.extend(square.iter().map(|&element| Gf128::from(element)));
        }
    });
    Wires::from_terms(degree, length, terms)
}
