//! What a proof about a circuit claims, and the transcript that binds it.

use pqveil_primitives::Level;
use pqveil_primitives::boolean::{self, Circuit, Gates};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

use super::program::{Program, number};
use super::values;
use crate::{Code, Error, Result};

/// A circuit with its public inputs fixed, as a function of the secret ones.
pub struct Partial<'a> {
    program: Program<'a>,
    is_secret: Vec<u8>,
    public_wires: Secret<u8>,
    pub secret_widths: Vec<usize>,
}

impl<'a> Partial<'a> {
    fn new(program: Program<'a>, is_secret: &[u8], publics: &[&[u8]]) -> Result<Self> {
        if is_secret.len() != program.input_widths.len() {
            let message =
                format!("Expected {} input(s), but got {}.", program.input_widths.len(), is_secret.len());
            return Err(Error::new(Code::InvalidArgument, message));
        }
        let widths = |wanted: u8| -> Vec<usize> {
            program
                .input_widths
                .iter()
                .zip(is_secret)
                .filter(|&(_, &flag)| flag == wanted)
                .map(|(width, _)| number(width))
                .collect()
        };
        let public_wires = values::pack("public input", &widths(0), publics)?;
        Ok(Self { program, is_secret: is_secret.to_vec(), public_wires, secret_widths: widths(1) })
    }
}

impl Circuit for Partial<'_> {
    fn input_bytes(&self) -> usize {
        self.secret_widths.iter().sum::<usize>().div_ceil(8)
    }

    fn output_bytes(&self) -> usize {
        output_widths(&self.program).iter().sum::<usize>().div_ceil(8)
    }

    fn and_gates(&self) -> usize {
        self.program.and_gates
    }

    fn evaluate<G: Gates>(&self, gates: &mut G, secrets: &[G::Wire]) -> Secret<G::Wire> {
        self.program.run(gates, |gates, wires| {
            let (mut public, mut secret) = (0, 0);
            for (width, &is_secret) in self.program.input_widths.iter().zip(&self.is_secret) {
                for _ in 0..number(width) {
                    wires[public + secret] = if is_secret == 1 {
                        secrets[secret]
                    } else {
                        gates.constant(&self.public_wires, public)
                    };
                    *if is_secret == 1 { &mut secret } else { &mut public } += 1;
                }
            }
        })
    }
}

fn output_widths(program: &Program) -> Vec<usize> {
    program.output_widths.iter().map(number).collect()
}

impl Program<'_> {
    /// The outputs for these inputs, which may be secret.
    pub fn evaluate(self, inputs: &[&[u8]]) -> Result<Vec<Secret<u8>>> {
        let circuit = Partial::new(self, &vec![1; self.input_widths.len()], &[])?;
        let wires = values::pack("input", &circuit.secret_widths, inputs)?;
        Ok(values::unpack(&output_widths(&self), &boolean::run(&circuit, &wires).output))
    }
}

/// "I know secret inputs on which, with these public ones, this circuit gives these outputs."
pub struct Statement<'a> {
    pub(super) circuit: Partial<'a>,
    pub(super) output: Secret<u8>,
}

impl<'a> Statement<'a> {
    /// `is_secret` has 1 or 0 for each input, and `publics` the values of those with 0.
    pub fn new(program: Program<'a>, is_secret: &[u8], publics: &[&[u8]], outputs: &[&[u8]]) -> Result<Self> {
        let circuit = Partial::new(program, is_secret, publics)?;
        Ok(Self { circuit, output: values::pack("output", &output_widths(&program), outputs)? })
    }

    pub(super) fn transcript(&self, level: Level, header: &[u8], context: &[u8]) -> Transcript {
        let Partial { program, is_secret, public_wires, .. } = &self.circuit;
        let mut transcript = Transcript::new(level, "pqveil/1/proof/circuit");
        transcript
            .append("header", header)
            .append("circuit", &program.id_at(level))
            .append("secret inputs", is_secret);
        transcript
            .append("public inputs", public_wires)
            .append("outputs", &self.output)
            .append("context", context);
        transcript
    }
}
