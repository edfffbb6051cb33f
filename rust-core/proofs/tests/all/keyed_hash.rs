//! The keyed hash against the reference's, and its gadget against that one's traces, true and false.

use pqveil_primitives::fields::Gf128;
use pqveil_proofs::constraints::{self, Broken, Constraints, Statement};
use pqveil_proofs::gadgets::keyed_hash::{self, Call, KEY_BYTES, Layout, OUTPUT_BYTES, Separator};
use pqveil_reference::rng::Rng;
use pqveil_reference::vole::{lift, lower};
use pqveil_reference::{bits, keyed_hash as plain};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::views::agreed_witness;

/// The inputs of one hash.
struct Input {
    separator: Separator,
    key: Vec<u8>,
    argument: Vec<u8>,
}

impl Input {
    fn random(rng: &mut Rng, layout: Layout, length: usize) -> Self {
        let separator = Separator { layout, label: rng.array(), digest: rng.array() };
        Self { separator, key: rng.bytes(KEY_BYTES), argument: rng.bytes(length) }
    }

    fn plain(&self) -> plain::Call {
        let Separator { layout, label, digest } = self.separator;
        let layout = if layout == Layout::Wide { plain::Layout::Wide } else { plain::Layout::Narrow };
        let separator = plain::Separator { layout, label, digest: digest.into() };
        plain::Call { separator, k: lift(&self.key), a: lift(&self.argument) }
    }

    fn secrets(&self) -> Vec<u8> {
        [&self.key[..], &self.argument].concat()
    }
}

fn full<const N: usize>(layouts: [Layout; N]) -> [Input; N] {
    let mut rng = Rng::new(1);
    layouts.map(|layout| Input::random(&mut rng, layout, layout.argument_bytes()))
}

/// Its rows are each input's secrets, and then each one's trace. It says that the outputs begin with `outputs`.
fn statement<const N: usize>(inputs: &[Input; N], outputs: [Vec<u8>; N]) -> impl Statement<Gf128> {
    move |cs: &mut Constraints<Gf128>| {
        let wires = inputs
            .each_ref()
            .map(|input| [&input.key, &input.argument].map(|x| cs.witness(8 * x.len(), || &x[..])));
        let call = |at: usize| Call {
            separator: &inputs[at].separator,
            key: &wires[at][0],
            argument: &wires[at][1],
        };
        for (wires, output) in keyed_hash::constrain::<N>(cs, std::array::from_fn(call)).iter().zip(&outputs)
        {
            cs.assert_starts_with("output", wires, output);
        }
    }
}

/// The reference's rows, where `alter` is given a call's position, a round and the state after it.
fn rows(inputs: &[Input], alter: impl Fn(usize, usize, &mut [u128])) -> Vec<u8> {
    let trace = |(at, input): (usize, &Input)| {
        lower(&input.plain().altered_trace(|round, state| alter(at, round, state)))
    };
    inputs.iter().flat_map(Input::secrets).chain(inputs.iter().enumerate().flat_map(trace)).collect()
}

fn true_outputs<const N: usize>(inputs: &[Input; N]) -> [Vec<u8>; N] {
    inputs.each_ref().map(|input| input.plain().hash(OUTPUT_BYTES))
}

/// An error after round 1 or 5 breaks one bit's constraint and no other.
fn check_every_lane<const N: usize>(
    layouts: [Layout; N],
    wrong_round: usize,
    wrong_call: usize,
    name: &'static str,
) {
    let (inputs, mut rng) = (full(layouts), Rng::new(2));
    let statement = statement(&inputs, [const { Vec::new() }; N]);
    for lane in 0..25 {
        let bit = 64 * lane + [0, 63, rng.below(64)][lane % 3];
        let witness = rows(&inputs, |at, round, state| {
            state[bit] ^= u128::from((at, round) == (wrong_call, wrong_round))
        });
        assert_eq!(constraints::check(&statement, &[], &witness), Err(Broken(vec![name])), "bit {bit}");
    }
}

#[test]
fn it_agrees_with_the_reference_for_every_length_of_argument() {
    let mut rng = Rng::new(3);
    for layout in [Layout::Narrow, Layout::Wide] {
        for length in 0..=layout.argument_bytes() {
            let input = Input::random(&mut rng, layout, length);
            let output = input.separator.hash(&input.key, &input.argument);
            assert_eq!(*output, input.plain().hash(OUTPUT_BYTES), "{layout:?}, {length} bytes");
        }
    }
}

#[test]
fn the_gadget_commits_to_the_references_trace() {
    fn check<const N: usize>(layouts: [Layout; N]) {
        let inputs = full(layouts);
        assert!(agreed_witness(&statement(&inputs, true_outputs(&inputs))) == rows(&inputs, |_, _, _| ()));
    }
    check([Layout::Narrow]);
    check([Layout::Wide]);
    check([Layout::Narrow, Layout::Narrow]);
    check([Layout::Wide, Layout::Narrow]);
}

#[test]
fn every_lane_of_each_call_is_checked_where_the_two_directions_meet() {
    check_every_lane([Layout::Narrow], 5, 0, "checkpoint");
    check_every_lane([Layout::Narrow, Layout::Narrow], 5, 0, "checkpoint");
    check_every_lane([Layout::Wide, Layout::Narrow], 5, 1, "checkpoint");
}

#[test]
fn every_lane_of_the_wide_layouts_first_round_is_checked() {
    check_every_lane([Layout::Wide], 1, 0, "first round");
}

#[test]
fn the_same_error_in_both_calls_does_not_cancel() {
    let inputs = full([Layout::Narrow; 2]);
    let statement = statement(&inputs, [Vec::new(), Vec::new()]);
    for wrong in 1..=7 {
        let witness = rows(&inputs, |_, round, state| state[777] ^= u128::from(round == wrong));
        assert_eq!(
            constraints::check(&statement, &[], &witness),
            Err(Broken(vec!["checkpoint"])),
            "round {wrong}"
        );
    }
}

#[test]
fn every_lane_of_the_output_is_checked() {
    let inputs = full([Layout::Narrow; 2]);
    let witness = rows(&inputs, |_, _, _| ());
    for (at, bit) in (0..10).map(|case| (case / 5, 64 * (case % 5) + 63)) {
        let mut outputs = true_outputs(&inputs);
        bits::flip(&mut outputs[at], bit);
        let verdict = constraints::check(&statement(&inputs, outputs), &[], &witness);
        assert_eq!(verdict, Err(Broken(vec!["output"])), "call {at}, bit {bit}");
    }
}

#[test]
fn its_last_two_steps_make_it_turboshake() {
    use turboshake::TurboShake;
    use turboshake::digest::{ExtendableOutput, Update};

    const LAST_ROUND_CONSTANT: u64 = 0x8000_0000_8000_8008;
    for input in full([Layout::Narrow, Layout::Wide]) {
        let output = input.separator.hash(&input.key, &input.argument);
        let lane = |x: usize| u64::from_le_bytes(output.as_chunks().0[x % 5]);
        let mut row: [u64; 5] = std::array::from_fn(|x| lane(x) ^ (!lane(x + 1) & lane(x + 2)));
        row[0] ^= LAST_ROUND_CONSTANT;
        let (message, mut expected) = (lower(&input.plain().message()), [0; OUTPUT_BYTES]);
        TurboShake::<168, 0x24>::default().chain(message).finalize_xof_into(&mut expected);
        assert_eq!(row.map(u64::to_le_bytes).as_flattened(), expected);
    }
}
