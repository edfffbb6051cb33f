//! The cases for proofs about circuits. Lists of values are separated by commas.

use crate::boolean::{cheating, value_bytes};
use crate::line::Line;

pub fn print() {
    for (backend, cases) in [
        ("vole", cheating::with_vole()),
        ("zkbpp", cheating::with_zkbpp(false)),
        ("unruh", cheating::with_zkbpp(true)),
    ] {
        for cheating::Case { name, statement, proof, is_valid } in cases {
            let input = |input: &Option<Vec<bool>>| {
                input.as_ref().map_or("secret".into(), |wires| hex::encode(value_bytes(wires)))
            };
            let inputs: Vec<String> = statement.inputs.iter().map(input).collect();
            let outputs: Vec<String> = statement.output_values().iter().map(hex::encode).collect();
            Line::new(if is_valid { "proof" } else { "forgery" }, &format!("{name}, under {backend}"))
                .hex("circuit", statement.circuit.to_text().as_bytes())
                .text("inputs", &inputs.join(","))
                .text("outputs", &outputs.join(","))
                .hex("context", &statement.context)
                .hex("proof", &proof)
                .print();
        }
    }
}
