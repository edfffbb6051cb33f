//! Circuits in Bristol Fashion. Their proofs are in the `proof` target, which is far slower.
#![no_main]

use pqveil_fuzz::{Parser, accepted};
use pqveil_schemes::circuit::{Program, compile};

pqveil_fuzz::target!(parsers);

const EVERY_GATE: &str = "7 12\n2 2 2\n1 3\n\n\
    2 1 0 2 4 AND\n2 1 1 3 5 XOR\n1 1 4 6 INV\n1 1 1 7 EQ\n1 1 5 8 EQW\n4 2 6 7 8 0 9 10 MAND\n1 1 9 11 NOT\n";
const ONE_GATE: &str = "1 3\r\n2 1 1\r\n1 1\r\n2 1 0 1 2 AND\r\n";

fn parsers() -> Vec<Parser> {
    vec![Parser::new("circuit", [EVERY_GATE, ONE_GATE], |text| {
        let compiled = accepted(compile(text))?;
        assert_eq!(*compile(&[text, b"\n\n"].concat()).unwrap(), *compiled);

        // Whatever compiles must run, and give values of the widths that it announced.
        let program = Program::new(&compiled);
        let length = |width: &[u8; 4]| u32::from_le_bytes(*width).div_ceil(8) as usize;
        let inputs: Vec<Vec<u8>> = program.input_widths.iter().map(|width| vec![1; length(width)]).collect();
        let outputs = program.evaluate(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap();
        assert!(outputs.iter().map(|output| output.len()).eq(program.output_widths.iter().map(length)));
        Some(())
    })]
}
