//! Circuits as Bristol Fashion files have them.

use std::ops::BitXor;

use crate::flaw::Flaw;
use crate::rng::Rng;
use crate::transcript::Transcript;

/// A line of a file. Its results are the next wires.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the format's own names")]
pub enum Gate {
    Xor(usize, usize),
    And(usize, usize),
    Inv(usize),
    Eq(bool),
    Eqw(usize),
    Mand(Vec<[usize; 2]>),
}

/// A circuit. The inputs are its first wires, and the outputs its last.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Bristol {
    pub input_widths: Vec<usize>,
    pub output_widths: Vec<usize>,
    pub gates: Vec<Gate>,
}

impl Bristol {
    /// Gates of every kind on random wires, of which exactly `and_gates` are ANDs. The last, if any, gives an output.
    pub fn random(rng: &mut Rng, input_widths: &[usize], output_widths: &[usize], and_gates: usize) -> Self {
        let (mut gates, mut wires, mut left) = (Vec::new(), input_widths.iter().sum::<usize>(), and_gates);
        while left > 0 || wires < output_widths.iter().sum() {
            let [a, b, c, d] = [(); 4].map(|()| rng.below(wires));
            let (gate, results, ands) = match rng.below(16) {
                0 => (Gate::Eq(a % 2 == 1), 1, 0),
                1 => (Gate::Eqw(a), 1, 0),
                2 | 3 => (Gate::Inv(a), 1, 0),
                4 if left > 1 => (Gate::Mand(vec![[a, b], [c, d]]), 2, 2),
                5..8 if left > 0 => (Gate::And(a, b), 1, 1),
                _ => (Gate::Xor(a, b), 1, 0),
            };
            gates.push(gate);
            (wires, left) = (wires + results, left - ands);
        }
        Self { input_widths: input_widths.to_vec(), output_widths: output_widths.to_vec(), gates }
    }

    /// The output's wires, on anything that stands for a bit.
    pub fn run<W: Copy>(
        &self,
        input: &[W],
        constants: [W; 2],
        mut gate: impl FnMut(bool, W, W) -> W,
    ) -> Vec<W> {
        let mut wires = input.to_vec();
        for line in &self.gates {
            let results = match *line {
                Gate::Xor(a, b) => vec![gate(false, wires[a], wires[b])],
                Gate::And(a, b) => vec![gate(true, wires[a], wires[b])],
                Gate::Inv(a) => vec![gate(false, wires[a], constants[1])],
                Gate::Eq(bit) => vec![constants[usize::from(bit)]],
                Gate::Eqw(a) => vec![wires[a]],
                Gate::Mand(ref pairs) => pairs.iter().map(|&[a, b]| gate(true, wires[a], wires[b])).collect(),
            };
            wires.extend(results);
        }
        wires.split_off(wires.len() - self.output_widths.iter().sum::<usize>())
    }

    /// As [`Self::run`], where XOR is the wires' own and the constants are 0 and 1.
    pub fn evaluate<W: Copy + From<bool> + BitXor<Output = W>>(
        &self,
        input: &[W],
        mut and: impl FnMut(W, W) -> W,
    ) -> Vec<W> {
        self.run(input, [false, true].map(W::from), |is_and, a, b| if is_and { and(a, b) } else { a ^ b })
    }

    /// How many ANDs it has.
    pub fn and_gates(&self) -> usize {
        let count = |gate: &Gate| match gate {
            Gate::And(..) => 1,
            Gate::Mand(pairs) => pairs.len(),
            _ => 0,
        };
        self.gates.iter().map(count).sum()
    }

    /// The digest of its canonical form, which is a run on wire numbers.
    pub fn id(&self) -> Vec<u8> {
        self.id_with_flaw(128, Flaw::None)
    }

    pub(super) fn id_with_flaw(&self, bits: usize, flaw: Flaw) -> Vec<u8> {
        let encode =
            |numbers: &[usize]| numbers.iter().flat_map(|&n| (n as u32).to_le_bytes()).collect::<Vec<u8>>();
        let input: Vec<usize> = (2..2 + self.input_widths.iter().sum::<usize>()).collect();
        let (mut gates, mut last) = (Vec::new(), 1 + input.len());
        let outputs = self.run(&input, [0, 1], |is_and, a, b| {
            gates.extend([vec![u8::from(is_and)], encode(&[a, b])].concat());
            last += 1;
            last
        });
        Transcript::flawed(bits, "pqveil/1/circuit", flaw)
            .append("input widths", &encode(&self.input_widths))
            .append("output widths", &encode(&self.output_widths))
            .append("gates", &gates)
            .append("outputs", &encode(&outputs))
            .digest("id")
    }

    /// The file.
    pub fn to_text(&self) -> String {
        let join = |numbers: &[&[usize]]| {
            numbers.concat().iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
        };
        let (mut body, mut wires) = (String::new(), self.input_widths.iter().sum());
        for gate in &self.gates {
            let (name, inputs, results) = match *gate {
                Gate::Xor(a, b) => ("XOR", vec![a, b], 1),
                Gate::And(a, b) => ("AND", vec![a, b], 1),
                Gate::Inv(a) => ("INV", vec![a], 1),
                Gate::Eq(bit) => ("EQ", vec![bit.into()], 1),
                Gate::Eqw(a) => ("EQW", vec![a], 1),
                Gate::Mand(ref pairs) => (
                    "MAND",
                    (0..2).flat_map(|side| pairs.iter().map(move |pair| pair[side])).collect(),
                    pairs.len(),
                ),
            };
            let outputs: Vec<usize> = (wires..wires + results).collect();
            body += &format!("{} {name}\n", join(&[&[inputs.len(), results], &inputs, &outputs]));
            wires += results;
        }
        let [inputs, outputs] =
            [&self.input_widths, &self.output_widths].map(|widths| join(&[&[widths.len()], widths]));
        format!("{} {wires}\n{inputs}\n{outputs}\n\n{body}", self.gates.len())
    }
}
