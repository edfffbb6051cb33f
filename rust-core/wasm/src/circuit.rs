//! The exports behind the circuits of `pqveil/proof`. Values come as lists of length-prefixed fields.

use pqveil_export::{Value, export};
use pqveil_primitives::codec::fields::each;
use pqveil_primitives::secret::Secret;
use pqveil_schemes::Result;
use pqveil_schemes::circuit::{Backend, Program, Statement, compile};

use crate::keys::seed;
use crate::reply::{Hex, List};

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

#[derive(Value)]
struct Compiled {
    id: Hex,
    input_widths: List<u32>,
    output_widths: List<u32>,
    gates: usize,
    and_gates: usize,
    program: Secret<u8>,
}

/// Compiles a Bristol Fashion file.
#[export]
fn parse_circuit(text: &[u8]) -> Result<Compiled> {
    let bytes = compile(text)?;
    let program = Program::new(&bytes);
    let widths = |widths: &[[u8; 4]]| List(widths.iter().map(|&width| u32::from_le_bytes(width)).collect());
    Ok(Compiled {
        id: Hex(program.id.to_vec()),
        input_widths: widths(program.input_widths),
        output_widths: widths(program.output_widths),
        gates: program.gates(),
        and_gates: program.and_gates,
        program: bytes,
    })
}

/// Each output.
#[export]
fn evaluate_circuit(program: &[u8], inputs: &[u8]) -> Result<List<Secret<u8>>> {
    Program::new(program).evaluate(&list(inputs)).map(List)
}

/// Checks a statement's values against its circuit.
#[export]
fn check_circuit_statement(program: &[u8], is_secret: &[u8], publics: &[u8], outputs: &[u8]) -> Result<()> {
    statement(program, is_secret, publics, outputs).map(drop)
}

/// A proof.
#[export]
#[allow(clippy::too_many_arguments)]
fn prove_circuit(
    program: &[u8],
    is_secret: &[u8],
    publics: &[u8],
    outputs: &[u8],
    secrets: &[u8],
    backend: &str,
    profile: Option<String>,
    context: &[u8],
    randomness: &[u8],
) -> Result<Vec<u8>> {
    let backend = Backend::matching(Some(backend), profile.as_deref())?[0];
    statement(program, is_secret, publics, outputs)?.prove(&list(secrets), backend, context, seed(randomness))
}

/// Whether a proof is valid.
#[export]
#[allow(clippy::too_many_arguments)]
fn verify_circuit(
    program: &[u8],
    is_secret: &[u8],
    publics: &[u8],
    outputs: &[u8],
    proof: &[u8],
    backend: Option<String>,
    profile: Option<String>,
    context: &[u8],
) -> Result<bool> {
    let backends = Backend::matching(backend.as_deref(), profile.as_deref())?;
    Ok(statement(program, is_secret, publics, outputs)?.verify(proof, &backends, context))
}
