//! The ZKB++ backend: level 1, with Fiat–Shamir.

use super::Statement;
use crate::bits;
use crate::format::{self, Kind};
use crate::zkbpp::{self, Circuit, Params, Prover, Wire};

pub(super) fn header() -> Vec<u8> {
    format::header(Kind::CircuitProof, 82)
}

/// Pads wires to whole bytes and reverses each, since ZKB++ counts a byte's bits from the top.
fn reflect(mut wires: Vec<Wire>) -> Vec<Wire> {
    wires.resize(wires.len().next_multiple_of(8), 0);
    wires.chunks_mut(8).for_each(<[Wire]>::reverse);
    wires
}

impl Circuit for Statement {
    fn input_bytes(&self) -> usize {
        self.secret_bytes()
    }

    fn and_gates(&self) -> usize {
        self.circuit.and_gates()
    }

    fn evaluate(&self, input: &[Wire], and: &mut dyn FnMut(Wire, Wire) -> Wire) -> Vec<Wire> {
        reflect(Statement::evaluate(self, &reflect(input.to_vec()), and))
    }

    fn binding(&self, output: &[u8]) -> Vec<u8> {
        let is_bound = self.flaw.binds("statement");
        if is_bound { self.transcript(&header(), output).digest("statement") } else { Vec::new() }
    }
}

impl Statement {
    /// What the proof after the header is of.
    pub fn for_zkbpp(&self) -> zkbpp::Statement<'_> {
        let output = bits::pack(&self.output);
        zkbpp::Statement { params: Params::new(1, false), circuit: self, output, message: Vec::new() }
    }

    /// The proof, whether or not the secret wires are right.
    pub fn prove_with_zkbpp(&self, secret: &[bool], randomness: &[u8]) -> Vec<u8> {
        let (statement, input) = (self.for_zkbpp(), bits::pack(secret));
        let mut hedge = self.transcript(&header(), &statement.output);
        hedge.append("secret", &input).append("randomness", randomness);
        let coins = hedge.output("seeds", statement.params.coin_bytes());
        [header(), Prover::new(&statement, &input, &coins).finish()].concat()
    }
}
