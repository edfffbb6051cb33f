use pqveil_primitives::Level;
use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::Shape;
use pqveil_proofs::vole::{Params, Prover, Relation, Verifier};
use pqveil_reference::rng::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// A Boolean circuit: for each of two gates, the AND of `degree` witness bits is a public bit.
struct AndGates {
    degree: usize,
    outputs: [bool; 2],
    weights: [Gf128; 2],
}

impl Relation<Gf128> for AndGates {
    fn evaluate(&self, delta: Gf128, keys: &[Gf128]) -> Gf128 {
        (0..2).fold(Gf128::default(), |sum, gate| {
            let and =
                keys[8 + 16 * gate..][..self.degree].iter().fold(Gf128::ONE, |product, &key| product * key);
            let output =
                (0..self.degree).fold(Gf128::new(self.outputs[gate].into()), |product, _| product * delta);
            sum ^ ((and ^ output) * self.weights[gate])
        })
    }
}

fn params(degree: usize) -> Params {
    let shape = Shape { level: Level::One, repetitions: 32, depth: 4, zero_bits: 4, opened_nodes: 128 };
    Params { shape, random_bytes: 1, witness_bytes: 4, degree, relation_zero_bits: 2 }
}

fn gates(degree: usize, outputs: [bool; 2]) -> impl Fn(&mut Sponge) -> AndGates {
    move |challenge| AndGates { degree, outputs, weights: [0; 2].map(|_| Gf128::sample(challenge)) }
}

/// The random byte, and the proof.
fn prove(degree: usize, seed: u64, witness: [u8; 4], outputs: [bool; 2]) -> (u8, Vec<u8>) {
    let (mut rng, mut transcript) = (Rng::new(seed), Transcript::new(Level::One, "test"));
    let prover = Prover::commit(&params(degree), &mut transcript, &rng.array(), &rng.array());
    (prover.random()[0], prover.prove(transcript, &witness, gates(degree, outputs)))
}

fn verify(degree: usize, proof: &[u8], outputs: [bool; 2]) -> Option<Verifier<'_, Gf128>> {
    let mut transcript = Transcript::new(Level::One, "test");
    let verifier = Verifier::open(&params(degree), &mut transcript, proof)?;
    verifier.verify(transcript, gates(degree, outputs)).then_some(verifier)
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
    struct Nothing;
    impl Relation<Gf128> for Nothing {
        fn evaluate(&self, _: Gf128, _: &[Gf128]) -> Gf128 {
            Gf128::default()
        }
    }
    let (params, mut transcript) = (params(16), Transcript::new(Level::One, "test"));
    let proof =
        Prover::commit(&params, &mut transcript, &[1; 32], &[2; 32]).prove(transcript, &WITNESS, |_| Nothing);
    let mut masks: Vec<&[u8]> =
        proof[..proof.len() - params.shape.opening_bytes()].rchunks(16).take(15).collect();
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
fn a_shape_with_too_few_bits_for_its_degree_is_not_sound() {
    let with = |zero_bits, degree| Params { shape: Shape { zero_bits, ..params(2).shape }, ..params(degree) };
    assert!(with(1, 2).is_sound() && with(2, 3).is_sound() && with(4, 16).is_sound());
    assert!(!with(0, 2).is_sound() && !with(1, 3).is_sound() && !with(3, 16).is_sound());
}
