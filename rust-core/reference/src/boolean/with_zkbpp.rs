//! The ZKB++ backends: level 1 with Fiat–Shamir, and level 5 with Unruh's transform.

use super::Statement;
use crate::bits;
use crate::format::{self, Kind};
use crate::zkbpp::{self, Circuit, Params, Prover, Wire};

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
        if is_bound { self.transcript(&self.zkbpp_header(), output).digest("statement") } else { Vec::new() }
    }
}

impl Statement {
    pub(super) fn zkbpp_header(&self) -> Vec<u8> {
        format::header(Kind::CircuitProof, if self.is_unruh { 83 } else { 82 })
    }

    /// What the proof after the header is of.
    pub fn for_zkbpp(&self) -> zkbpp::Statement<'_> {
        let output = bits::pack(&self.output);
        let params = Params::new(if self.is_unruh { 5 } else { 1 }, self.is_unruh);
        zkbpp::Statement { params, circuit: self, output, message: Vec::new() }
    }

    /// The proof, whether or not the secret wires are right.
    pub fn prove_with_zkbpp(&self, secret: &[bool], randomness: &[u8]) -> Vec<u8> {
        let (statement, input) = (self.for_zkbpp(), bits::pack(secret));
        let mut hedge = self.transcript(&self.zkbpp_header(), &statement.output);
        hedge.append("secret", &input).append("randomness", randomness);
        let coins = hedge.output("seeds", statement.params.coin_bytes());
        [self.zkbpp_header(), Prover::new(&statement, &input, &coins).finish()].concat()
    }
}
