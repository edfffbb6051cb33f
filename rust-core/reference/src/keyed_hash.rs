//! `F(label, digest; k, a)`, as a function and as constraints: one TurboSHAKE128 call without its last χ and ι.
//!
//! Rounds are numbered from 1 to 12 here. Round 1 is computed like any other, so agreement with the fast gadget shows
//! that the narrow layout does make it linear.

use std::ops::RangeInclusive;

use crate::circuit::{add, combine};
use crate::constraints::System;
use crate::flaw::{Check, Flaw};
use crate::keccak;
use crate::transcript::Transcript;
use crate::vole::{LAMBDA, lift, lower};

/// The length of k.
pub const KEY_BYTES: usize = 24;
/// The degree of the constraints, and of the output.
pub const DEGREE: usize = 16;
/// TurboSHAKE's domain byte.
const DOMAIN: u8 = 0x24;

const MESSAGE_BITS: usize = 8 * 167;
const OUTPUT_BITS: usize = 320;
const STATE_BITS: usize = 1600;
/// Keccak-f's number for a round, less ours.
const SKIPPED_ROUNDS: usize = 11;

/// Where the argument lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// At most 31 bytes, beside two lanes of parities.
    Narrow,
    /// At most 103 bytes.
    Wide,
}

/// The public half of the input.
#[derive(Clone)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Separator {
    pub layout: Layout,
    pub label: [u8; 8],
    pub digest: Vec<u8>,
}

/// The separator of one use. The fields' names are not hashed. They are there for a `flaw` to drop one.
pub fn separator(layout: Layout, label: &[u8; 8], fields: &[(&str, &[u8])], flaw: Flaw) -> Separator {
    let mut transcript = Transcript::new(LAMBDA, "pqveil/1/credential/digest");
    transcript.append("label", label);
    for (_, field) in fields.iter().filter(|(name, _)| flaw.binds(name)) {
        transcript.append("field", field);
    }
    Separator { layout, label: *label, digest: transcript.digest("digest") }
}

/// One value of F, on bits or on keys.
#[derive(Clone)]
pub struct Call {
    /// What it is for.
    pub separator: Separator,
    /// The secret k.
    pub k: Vec<u128>,
    /// The argument a. Zeros follow it.
    pub a: Vec<u128>,
}

impl Call {
    /// What TurboSHAKE128 is given.
    pub fn message(&self) -> Vec<u128> {
        let mut lanes = vec![vec![0; 64]; 21];
        let mut fill = |numbers: &[usize], bits: &[u128]| {
            assert!(bits.len() <= 64 * numbers.len(), "more bits than lanes");
            for (&lane, bits) in numbers.iter().zip(bits.chunks(64)) {
                lanes[lane][..bits.len()].copy_from_slice(bits);
            }
        };
        fill(&[1], &lift(&self.separator.label));
        fill(&[3, 4, 6, 8], &lift(&self.separator.digest));
        fill(&[2, 7, 12], &self.k);
        match self.separator.layout {
            Layout::Wide => fill(&[0, 5, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20], &self.a),
            Layout::Narrow => {
                fill(&[0, 5, 10, 20], &self.a);
                lanes[15] = add(&add(&lanes[0], &lanes[5]), &add(&lanes[10], &lanes[20]));
                lanes[17] = add(&add(&lanes[2], &lanes[7]), &lanes[12]);
            }
        }
        lanes.concat()[..MESSAGE_BITS].to_vec()
    }

    /// The state before round 1.
    fn block(&self) -> Vec<u128> {
        [self.message(), lift(&[DOMAIN | 0x80]), vec![0; 256]].concat()
    }

    /// The first `length` bytes of F, on bits.
    pub fn hash(&self, length: usize) -> Vec<u8> {
        lower(&output(&rounds(&self.block(), 1..=7))[..8 * length])
    }

    /// The rows that a proof commits to, on bits.
    pub fn trace(&self) -> Vec<u128> {
        self.altered_trace(|_, _| ())
    }

    /// The same, for a cheat that may `alter` the state after each round.
    pub fn altered_trace(&self, alter: impl Fn(usize, &mut [u128])) -> Vec<u128> {
        let (mut state, mut trace) = (self.block(), Vec::new());
        for round in 1..=7 {
            state = rounds(&state, round..=round);
            alter(round, &mut state);
            if round == 7 || (round == 1 && self.separator.layout == Layout::Wide) {
                trace.extend(&state);
            }
        }
        trace
    }
}

/// Reads the traces of one call or two, requires them to be true, and gives each call's output.
pub fn constrain(system: &mut System, calls: &[Call]) -> Vec<Vec<u128>> {
    let (mut differences, mut outputs) = (Vec::new(), Vec::new());
    for call in calls {
        let mut start = rounds(&call.block(), 1..=1);
        if call.separator.layout == Layout::Wide {
            let committed = system.take(STATE_BITS);
            let difference = add(&start, &committed);
            require_lanes(system, Check::FirstRound, &[difference.clone(), difference]);
            start = committed;
        }
        let checkpoint = system.take(STATE_BITS);
        let behind = keccak::backward(&keccak::backward(&checkpoint, SKIPPED_ROUNDS + 7), SKIPPED_ROUNDS + 6);
        differences.push(add(&rounds(&start, 2..=5), &behind));
        outputs.push(output(&checkpoint));
    }
    require_lanes(system, Check::Checkpoint, &differences);
    outputs
}

/// The same lane of one state or two makes one constraint.
fn require_lanes(system: &mut System, check: Check, states: &[Vec<u128>]) {
    assert!(states.len() <= 2, "more bits than an element has");
    for lane in 0..25 {
        let bits: Vec<u128> = states.iter().flat_map(|state| &state[64 * lane..][..64]).copied().collect();
        system.require_zero(check, combine(&bits));
    }
}

fn rounds(state: &[u128], numbers: RangeInclusive<usize>) -> Vec<u128> {
    numbers.fold(state.to_vec(), |state, round| keccak::forward(&state, SKIPPED_ROUNDS + round))
}

fn output(checkpoint: &[u128]) -> Vec<u128> {
    keccak::mix(&rounds(checkpoint, 8..=11))[..OUTPUT_BITS].to_vec()
}
