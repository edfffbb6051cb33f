//! Proofs about random circuits against the reference. The API tests give its forged proofs to the shipped module.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use pqveil_reference::boolean::{self as plain, Bristol, FAST, SHORT, value_bytes};
use pqveil_reference::rng::Rng;
use pqveil_schemes::circuit::{Backend, Program, Statement, compile};

const RANDOMNESS: [u8; 32] = [9; 32];

/// Which inputs are secret, the inputs' widths, the outputs' widths and the AND gates.
type Shape = (&'static [bool], &'static [usize], &'static [usize], usize);

/// They end on both sides of a byte, a word and a run of 128, and some have no secrets or no AND gates.
const SHAPES: [Shape; 8] = [
    (&[true], &[1], &[1], 1),
    (&[false], &[3], &[2], 0),
    (&[true], &[8], &[8], 0),
    (&[false, false], &[5, 4], &[3], 7),
    (&[true, false, true], &[7, 9, 57], &[1, 64], 127),
    (&[false, true], &[1, 65], &[128], 128),
    (&[true, true], &[100, 29], &[127, 2], 129),
    (&[true, false], &[256, 130], &[256], 1500),
];

fn slices(values: &[Vec<u8>]) -> Vec<&[u8]> {
    values.iter().map(Vec::as_slice).collect()
}

/// Checks that a backend makes the proof that `expected` does, and accepts it.
fn compare(shapes: &[Shape], backend: Backend, expected: impl Fn(&plain::Statement, &[bool]) -> Vec<u8>) {
    let mut rng = Rng::new(1);
    for shape @ &(is_secret, input_widths, output_widths, and_gates) in shapes {
        let circuit = Bristol::random(&mut rng, input_widths, output_widths, and_gates);
        let (plain, secrets) = plain::Statement::random(&mut rng, circuit, is_secret);
        let compiled = compile(plain.circuit.to_text().as_bytes()).unwrap();
        let program = Program::new(&compiled);
        assert_eq!((program.id, program.and_gates), (&plain.circuit.id()[..], and_gates), "{shape:?}");

        let flags: Vec<u8> = is_secret.iter().map(|&flag| flag.into()).collect();
        let publics: Vec<_> = plain.inputs.iter().flatten().map(|wires| value_bytes(wires)).collect();
        let values: Vec<_> = secrets.iter().map(|wires| value_bytes(wires)).collect();
        let statement =
            Statement::new(program, &flags, &slices(&publics), &slices(&plain.output_values())).unwrap();
        let proof = statement.prove(&slices(&values), backend, &plain.context, &RANDOMNESS).unwrap();
        assert!(proof == expected(&plain, &secrets.concat()), "{shape:?}");
        assert!(statement.verify(&proof, &[backend], &plain.context), "{shape:?}");
    }
}

#[test]
fn zkbpp_proofs_match() {
    for (name, is_unruh) in [("zkbpp", false), ("unruh", true)] {
        compare(&SHAPES, Backend::matching(Some(name), None).unwrap()[0], |plain, secret| {
            plain::Statement { is_unruh, ..plain.clone() }.prove_with_zkbpp(secret, &RANDOMNESS)
        });
    }
}

#[test]
fn vole_proofs_match() {
    for (name, profile, shapes) in [("fast", FAST, &SHAPES[..]), ("short", SHORT, &SHAPES[..1])] {
        compare(shapes, Backend::matching(None, Some(name)).unwrap()[0], |plain, secret| {
            plain.prove_with_vole(profile, &plain.witness(secret, &[]).0, None, &RANDOMNESS)
        });
    }
}
