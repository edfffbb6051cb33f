//! Whole proofs of small statements.

use pqveil_primitives::Level;
use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::{self, Broken, Constraints, Element, Statement};
use pqveil_proofs::vole::{self, Params, Prover, Tree, Verifier};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const TREE: Tree = Tree { repetitions: 32, depth: 4, opened_nodes: 128 };

/// A random byte, and two gates: for each, the AND of `degree` witness bits is a public bit.
fn gates(degree: usize, outputs: [bool; 2]) -> impl Statement<Gf128> {
    move |cs: &mut Constraints<Gf128>| {
        cs.random(8);
        for (inputs, output) in cs.witness(32, || &WITNESS[..]).chunks(16).zip(outputs) {
            let one = Element::constant(Gf128::ONE);
            let and = inputs.chunks(1).take(degree).fold(one, |product, bit| &product * &cs.pack(&bit));
            cs.assert_zero("gate", &(&and ^ &Element::constant(Gf128::new(output.into()))));
        }
    }
}

fn params(degree: usize) -> Params {
    Params::new(TREE, &gates(degree, [false; 2]))
}

/// The random byte, and the proof.
fn prove(degree: usize, seed: u64, witness: [u8; 4], outputs: [bool; 2]) -> (u8, Vec<u8>) {
    let (mut rng, mut transcript) = (Rng::new(seed), Transcript::new(Level::One, "test"));
    let prover = Prover::commit(&params(degree), &mut transcript, &rng.array(), &rng.array());
    (prover.random()[0], prover.prove_unchecked(transcript, &gates(degree, outputs), &witness))
}

fn verify(degree: usize, proof: &[u8], outputs: [bool; 2]) -> Option<Verifier<'_, Gf128>> {
    let mut transcript = Transcript::new(Level::One, "test");
    let verifier = Verifier::open(&params(degree), &mut transcript, proof)?;
    verifier.verify(transcript, &gates(degree, outputs)).then_some(verifier)
}

const WITNESS: [u8; 4] = [0xff, 0xff, 0xfe, 0xff];

#[test]
fn true_statements_pass_and_false_ones_fail_at_every_degree() {
    for degree in 2..=16 {
        for outputs in [[true, false], [false, false], [true, true], [false, true]] {
            let (_, proof) = prove(degree, 1, WITNESS, outputs);
            assert_eq!(proof.len(), params(degree).proof_bytes());
            assert_eq!(
                verify(degree, &proof, outputs).is_some(),
                outputs == [true, false],
                "degree {degree}"
            );
        }
    }
}

#[test]
fn every_sent_coefficient_has_a_mask() {
    let (statement, transcript) = (gates(16, [true, false]), Transcript::new(Level::One, "test"));
    let (params, nothing) = (params(16), constraints::omitting(&statement, "gate"));
    let prover = Prover::commit(&params, &mut transcript.fork(), &[1; 32], &[2; 32]);
    let proof = prover.prove(transcript, &nothing).unwrap();
    let mut masks: Vec<&[u8]> =
        proof[..proof.len() - params.shape().opening_bytes()].rchunks(16).take(15).collect();
    masks.push(&[0; 16]);
    masks.sort();
    assert!(masks.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn changed_and_cut_proofs_fail() {
    let (_, proof) = prove(3, 2, WITNESS, [true, false]);
    for at in (0..proof.len()).step_by(7) {
        let mut changed = proof.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(verify(3, &changed, [true, false]).is_none(), "byte {at}");
        assert!(verify(3, &proof[..at], [true, false]).is_none());
    }
    assert!(verify(3, &[&proof[..], &[0]].concat(), [true, false]).is_none());
}

#[test]
fn two_proofs_on_one_commitment_give_up_the_first_witness() {
    let (random, first) = prove(2, 3, WITNESS, [true, false]);
    let (_, second) = prove(2, 3, [0x13, 0, 0x40, 0x77], [true, false]);
    let [first, second] = [&first, &second].map(|proof| verify(2, proof, [true, false]).unwrap());
    assert_eq!(*first.extract(&second).unwrap(), [&[random], &WITNESS[..]].concat());
    assert!(first.extract(&first).is_none());
}

#[test]
fn grinding_makes_up_for_the_degree_rounded_up() {
    let zero_bits = [1, 2, 3, 4, 5, 9, 16].map(|degree| params(degree).shape().zero_bits);
    assert_eq!(zero_bits, [1, 1, 2, 2, 3, 4, 4]);
    let short = Tree { repetitions: 15, depth: 8, opened_nodes: 108 };
    assert_eq!(Params::new(short, &gates(3, [false; 2])).shape().zero_bits, 8 + 2);
}

#[test]
fn an_honest_prover_refuses_a_false_statement() {
    let statement = |cs: &mut Constraints<Gf128>| {
        let byte = cs.witness(8, || vec![1]);
        cs.assert_equal("byte", byte, &cs.public(&[2]));
    };
    let proof = vole::prove(TREE, Transcript::new(Level::One, "test"), &statement, &[0; 32]);
    assert_eq!(proof, Err(Broken(vec!["byte"])));
}
