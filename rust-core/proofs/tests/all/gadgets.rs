//! The hash gadgets against the reference's traces, true and false.

use pqveil_primitives::fields::{BinaryField, Gf128, Gf192, Gf256};
use pqveil_proofs::constraints::Constraints;
use pqveil_proofs::gadgets::{HashGadget, Rain, Shake256};
use pqveil_reference::circuit::Hash;
use pqveil_reference::rng::Rng;
use pqveil_reference::{bits, gf512, keccak, rain};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::views::{agreed_witness, holds};

/// Whether the gadget's constraints take this trace of this input.
fn takes<F: BinaryField>(gadget: &impl HashGadget<F>, input: &[u8], trace: &[u8]) -> bool {
    let statement = |cs: &mut Constraints<F>| drop(gadget.constrain(cs, "hash", &cs.public(input)));
    holds(&statement, trace)
}

fn check_agreement<F: BinaryField>(gadget: &impl HashGadget<F>, hash: Hash, public: &[u8], input: &[u8]) {
    let digest = hash.digest(public, input, if hash == Hash::Shake { 136 } else { 64 });
    assert_eq!(*gadget.digest(input), digest);
    let statement = |cs: &mut Constraints<F>| {
        let input = cs.witness(8 * input.len(), || input);
        let output = gadget.constrain(cs, "hash", &input);
        cs.assert_equal("digest", output, &cs.public(&digest));
    };
    assert_eq!(agreed_witness(&statement), [input, &hash.trace(public, input)].concat());
}

#[test]
fn shake_agrees_with_the_crate_around_block_edges_in_every_field() {
    let mut rng = Rng::new(1);
    for (blocks, length) in [(0, 0), (0, 1), (1, 134), (0, 135), (0, 136), (2, 137), (0, 272)] {
        let public: Vec<[u8; 136]> = (0..blocks).map(|_| rng.array()).collect();
        let (gadget, input) = (Shake256::after(&public), rng.bytes(length));
        check_agreement::<Gf128>(&gadget, Hash::Shake, public.as_flattened(), &input);
        check_agreement::<Gf192>(&gadget, Hash::Shake, public.as_flattened(), &input);
        check_agreement::<Gf256>(&gadget, Hash::Shake, public.as_flattened(), &input);
    }
}

#[test]
fn a_shake_trace_that_goes_wrong_in_any_one_round_fails_in_every_field() {
    let (mut rng, gadget) = (Rng::new(2), Shake256::after(&[]));
    for wrong in 0..48 {
        let (input, bit) = (rng.bytes(136 * (wrong / 24) + 9), rng.below(1600));
        let trace = keccak::trace(&input, |round, state| state[bit] ^= u128::from(round == wrong));
        assert!(!takes::<Gf128>(&gadget, &input, &trace), "round {wrong}");
        if wrong < 24 {
            assert!(!takes::<Gf192>(&gadget, &input, &trace), "round {wrong}");
            assert!(!takes::<Gf256>(&gadget, &input, &trace), "round {wrong}");
        }
    }
}

#[test]
fn every_lane_is_checked_where_the_two_directions_meet() {
    // An error after a fourth round breaks one bit's constraint and no other.
    let (mut rng, gadget) = (Rng::new(3), Shake256::after(&[]));
    for (wrong, lane) in (0..100).map(|case| (6 * (case / 25) + 3, case % 25)) {
        let bit = 64 * lane + [0, 63, rng.below(64)][lane % 3];
        let trace = keccak::trace(b"input", |round, state| state[bit] ^= u128::from(round == wrong));
        assert!(!takes::<Gf128>(&gadget, b"input", &trace), "round {wrong}, bit {bit}");
    }
}

#[test]
fn a_wrong_output_bit_fails() {
    let (input, gadget) = ([5; 64], Shake256::after(&[]));
    let flipped = |trace: &[u8], from_end: usize| {
        let mut trace = trace.to_vec();
        let last = 8 * trace.len() - 1;
        bits::flip(&mut trace, last - from_end);
        trace
    };
    let (shake, rain) = (Hash::Shake.trace(&[], &input), Hash::Rain.trace(&[], &input));
    for bit in (0..1600).step_by(41) {
        assert!(!takes::<Gf128>(&gadget, &input, &flipped(&shake, bit)), "bit {bit}");
    }
    for bit in 0..512 {
        assert!(!takes(&Rain, &input, &flipped(&rain, bit)), "bit {bit}");
    }
}

#[test]
fn rain_agrees_with_the_reference() {
    let mut rng = Rng::new(4);
    (0..3).for_each(|_| check_agreement(&Rain, Hash::Rain, &[], &rng.bytes(64)));
}

#[test]
fn a_rain_trace_fails_if_one_coefficient_of_one_product_is_wrong() {
    for (wrong, coefficient) in (0..28).map(|case| (case / 4, case % 4)) {
        let mut product = gf512::ONE;
        product[coefficient] ^= 2;
        let alter = |round, inverse| if round == wrong { gf512::mul(inverse, product) } else { inverse };
        assert!(!takes(&Rain, &[6; 64], &rain::run(&[6; 64], alter).1), "{wrong}, {coefficient}");
    }
}

#[test]
fn a_zero_at_any_rain_sbox_fails_whatever_is_claimed_as_its_inverse() {
    for zero in 0..7 {
        let input =
            rain::ROUNDS[..zero].iter().rev().fold(rain::ROUNDS[zero].constant.clone(), |state, round| {
                bits::xor(
                    &gf512::to_bytes(gf512::inv(gf512::from_bytes(&round.unmix(&state)))),
                    &round.constant,
                )
            });
        for claimed in [[0; 4], gf512::ONE] {
            let (_, trace) = rain::run(&input, |round, inverse| {
                assert_eq!(inverse == [0; 4], round == zero);
                if round == zero { claimed } else { inverse }
            });
            assert!(!takes(&Rain, &input, &trace), "round {zero}");
        }
    }
}
