//! The exports behind the circuits of `pqveil/proof`. Each returns a [`reply`], whose fields its comment lists.

use pqveil_primitives::codec::fields::each;
use pqveil_schemes::Result;
use pqveil_schemes::circuit::{Backend, Program, Statement, compile};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::keys::seed;
use crate::reply::{fields, reply};

fn list(bytes: &[u8]) -> Vec<&[u8]> {
    each(bytes).collect()
}

fn statement<'a>(
    program: &'a [u8],
    is_secret: &[u8],
    publics: &[u8],
    outputs: &[u8],
) -> Result<Statement<'a>> {
    Statement::new(Program::new(program), is_secret, &list(publics), &list(outputs))
}

/// The program, its id, its inputs' and outputs' widths, and its counts of gates and of AND gates.
#[wasm_bindgen]
pub fn parse_circuit(text: &[u8]) -> Vec<u8> {
    reply(&|| {
        let bytes = compile(text)?;
        let program = Program::new(&bytes);
        let [inputs, outputs] = [program.input_widths, program.output_widths].map(<[[u8; 4]]>::as_flattened);
        let [gates, and_gates] =
            [program.gates(), program.and_gates].map(|count| (count as u32).to_le_bytes());
        fields(&[&bytes, program.id, inputs, outputs, &gates, &and_gates])
    })
}

/// Each output.
#[wasm_bindgen]
pub fn evaluate_circuit(program: &[u8], inputs: &[u8]) -> Vec<u8> {
    reply(&|| {
        fields(
            &Program::new(program)
                .evaluate(&list(inputs))?
                .iter()
                .map(|output| &**output)
                .collect::<Vec<_>>(),
        )
    })
}

/// Nothing.
#[wasm_bindgen]
pub fn check_circuit_statement(program: &[u8], is_secret: &[u8], publics: &[u8], outputs: &[u8]) -> Vec<u8> {
    reply(&|| statement(program, is_secret, publics, outputs).and_then(|_| fields(&[])))
}

/// The proof.
#[wasm_bindgen]
#[allow(clippy::too_many_arguments)]
pub fn prove_circuit(
    program: &[u8],
    is_secret: &[u8],
    publics: &[u8],
    outputs: &[u8],
    secrets: &[u8],
    backend: &str,
    profile: Option<String>,
    context: &[u8],
    randomness: &[u8],
) -> Vec<u8> {
    reply(&|| {
        let backend = Backend::matching(Some(backend), profile.as_deref())?[0];
        fields(&[&statement(program, is_secret, publics, outputs)?.prove(
            &list(secrets),
            backend,
            context,
            seed(randomness),
        )?])
    })
}

/// Whether the proof is valid.
#[wasm_bindgen]
#[allow(clippy::too_many_arguments)]
pub fn verify_circuit(
    program: &[u8],
    is_secret: &[u8],
    publics: &[u8],
    outputs: &[u8],
    proof: &[u8],
    backend: Option<String>,
    profile: Option<String>,
    context: &[u8],
) -> Vec<u8> {
    reply(&|| {
        let backends = Backend::matching(backend.as_deref(), profile.as_deref())?;
        fields(&[&[u8::from(
            statement(program, is_secret, publics, outputs)?.verify(proof, &backends, context),
        )]])
    })
}
