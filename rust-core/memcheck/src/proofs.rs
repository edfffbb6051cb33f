//! Proofs of a preimage and of a circuit's inputs.

use pqveil_schemes::blocks::format::Scheme;
use pqveil_schemes::circuit::{self, Backend, Program};
use pqveil_schemes::preimage::{self, Hash, Profile};

use crate::marks::{public, publish, secret};

const CONTEXT: &[u8] = b"context";

pub fn preimage(hash: &str) {
    let (hash, preimage) = (Hash::named(hash).unwrap(), secret::<64>());
    let digest = publish(&hash.digest(&preimage, None).unwrap());
    let statement = preimage::Statement::new(hash, &digest, preimage.len()).unwrap();
    let proof = statement.prove(&preimage, Profile::named("fast").unwrap(), CONTEXT, &secret()).unwrap();
    assert!(statement.verify(&publish(&proof), Profile::ALL, CONTEXT));
}

/// Three inputs of 16 bits, and a chain of every kind of gate over them.
fn bristol() -> String {
    let gates: String = (0..400)
        .map(|gate| {
            let (input, previous, output) = (gate * 7 % 47, 47 + gate, 48 + gate);
            match gate % 4 {
                0 => format!("2 1 {input} {previous} {output} AND\n"),
                1 => format!("2 1 {input} {previous} {output} XOR\n"),
                2 => format!("1 1 {previous} {output} INV\n"),
                _ => format!("1 1 {previous} {output} EQW\n"),
            }
        })
        .collect();
    format!("400 448\n3 16 16 16\n1 64\n\n{gates}")
}

pub fn circuit(backend: &str) {
    let program = circuit::compile(bristol().as_bytes()).unwrap();
    let (a, b, c) = (secret::<2>(), public::<2>(), secret::<2>());
    let output = publish(&Program::new(&program).evaluate(&[&a, &b, &c]).unwrap()[0]);
    let statement = circuit::Statement::new(Program::new(&program), &[1, 0, 1], &[&b], &[&output]).unwrap();
    let backends = Backend::matching(Some(backend), None).unwrap();
    let proof = statement.prove(&[&a, &c], backends[0], CONTEXT, &secret()).unwrap();
    assert!(statement.verify(&publish(&proof), &backends, CONTEXT));
}
