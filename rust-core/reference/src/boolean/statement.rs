//! What every backend prove.

use std::ops::BitXor;

use super::Bristol;
use crate::bits;
use crate::flaw::Flaw;
use crate::rng::Rng;
use crate::transcript::Transcript;

/// "I know secret inputs on which, with the public ones, this circuit gives this output", said in a context.
#[derive(Clone)]
pub struct Statement {
    /// The circuit.
    pub circuit: Bristol,
    /// Each input's wires, or `None` for a secret one.
    pub inputs: Vec<Option<Vec<bool>>>,
    /// The wires of all outputs.
    pub output: Vec<bool>,
    /// What the proof is for.
    pub context: Vec<u8>,
    /// Its provers hash it as a verifier with this flaw does.
    pub flaw: Flaw,
    /// The same, for the circuit's id.
    pub id_flaw: Flaw,
    /// Whether ZKB++ takes Unruh's transform, at level 5.
    pub is_unruh: bool,
}

/// A value as the API has it: a big-endian number whose bit i is wire i.
pub fn value_bytes(wires: &[bool]) -> Vec<u8> {
    bits::pack(wires).into_iter().rev().collect()
}

impl Statement {
    /// A true statement on random inputs, and the wires of each secret one.
    pub fn random(rng: &mut Rng, circuit: Bristol, is_secret: &[bool]) -> (Self, Vec<Vec<bool>>) {
        let (mut inputs, mut secrets) = (Vec::new(), Vec::new());
        for (&width, &is_secret) in circuit.input_widths.iter().zip(is_secret) {
            let wires: Vec<bool> = (0..width).map(|_| rng.below(2) == 1).collect();
            inputs.push((!is_secret).then(|| wires.clone()));
            secrets.extend(is_secret.then_some(wires));
        }
        let mut statement = Self {
            circuit,
            inputs,
            output: Vec::new(),
            context: b"a context".to_vec(),
            flaw: Flaw::None,
            id_flaw: Flaw::None,
            is_unruh: false,
        };
        statement.output = statement.evaluate(&secrets.concat(), |a, b| a & b);
        (statement, secrets)
    }

    /// Each output, as the API has it.
    pub fn output_values(&self) -> Vec<Vec<u8>> {
        let mut rest = &self.output[..];
        let value =
            |&width: &usize| value_bytes(rest.split_off(..width).expect("as many wires as the widths say"));
        self.circuit.output_widths.iter().map(value).collect()
    }

    /// The length of the secret wires, once packed.
    pub(super) fn secret_bytes(&self) -> usize {
        let widths = self.circuit.input_widths.iter().zip(&self.inputs);
        widths.filter(|(_, input)| input.is_none()).map(|(width, _)| width).sum::<usize>().div_ceil(8)
    }

    /// The output's wires, as a function of the secret ones.
    pub(super) fn evaluate<W: Copy + From<bool> + BitXor<Output = W>>(
        &self,
        mut secret: &[W],
        and: impl FnMut(W, W) -> W,
    ) -> Vec<W> {
        let mut wires = Vec::new();
        for (&width, input) in self.circuit.input_widths.iter().zip(&self.inputs) {
            match input {
                Some(public) => wires.extend(public.iter().map(|&bit| W::from(bit))),
                None => wires.extend(secret.split_off(..width).expect("enough secret wires")),
            }
        }
        self.circuit.evaluate(&wires, and)
    }

    /// Binds everything, with this packed `output` in place of the statement's.
    pub(super) fn transcript(&self, header: &[u8], output: &[u8]) -> Transcript {
        let is_secret: Vec<u8> = self.inputs.iter().map(|input| u8::from(input.is_none())).collect();
        let public: Vec<bool> = self.inputs.iter().flatten().flatten().copied().collect();
        let level = if self.is_unruh { 256 } else { 128 };
        let mut transcript = Transcript::flawed(level, "pqveil/1/proof/circuit", self.flaw);
        transcript
            .append("header", header)
            .append("circuit", &self.circuit.id_with_flaw(level, self.id_flaw));
        transcript.append("secret inputs", &is_secret).append("public inputs", &bits::pack(&public));
        transcript.append("outputs", output).append("context", &self.context);
        transcript
    }
}
