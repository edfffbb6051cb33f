//! A circuit in its canonical form, and its translation into a [`Program`](super::Program).
//!
//! Wires 0 and 1 are the constants, the inputs follow, and each gate makes the next wire. Only XOR and AND remain.

use pqveil_primitives::Level;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;

/// The number of the first input wire.
pub const CONSTANTS: u32 = 2;

#[derive(Clone, Copy)]
pub struct Gate {
    pub operands: [u32; 2],
    pub is_and: bool,
}

pub struct Netlist {
    pub input_widths: Vec<u32>,
    pub output_widths: Vec<u32>,
    pub gates: Vec<Gate>,
    pub outputs: Vec<u32>,
}

fn bytes_of(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Netlist {
    pub fn id(&self, level: Level) -> Vec<u8> {
        let mut gates = Vec::with_capacity(9 * self.gates.len());
        for &Gate { operands, is_and } in &self.gates {
            gates.push(u8::from(is_and));
            gates.extend_from_slice(operands.map(u32::to_le_bytes).as_flattened());
        }
        Transcript::new(level, "pqveil/1/circuit")
            .append("input widths", &bytes_of(&self.input_widths))
            .append("output widths", &bytes_of(&self.output_widths))
            .append("gates", &gates)
            .append("outputs", &bytes_of(&self.outputs))
            .digest("id")
    }

    /// Gives each wire a slot that is reused after the wire's last use, so a run's memory follows the circuit's width.
    pub fn to_program(&self) -> Secret<u8> {
        const KEPT: u32 = u32::MAX;
        let first_gate = CONSTANTS + self.input_widths.iter().sum::<u32>();
        let mut last_use: Vec<u32> = (0..first_gate + self.gates.len() as u32).collect();
        for (wire, gate) in (first_gate..).zip(&self.gates) {
            gate.operands.iter().for_each(|&operand| last_use[operand as usize] = wire);
        }
        self.outputs.iter().for_each(|&wire| last_use[wire as usize] = KEPT);

        let mut slots: Vec<u32> = (0..first_gate).collect();
        let (mut free, mut slot_count) = (Vec::new(), first_gate);
        let mut steps = Vec::with_capacity(12 * self.gates.len());
        for (wire, gate) in (first_gate..).zip(&self.gates) {
            let slot = free.pop().unwrap_or(slot_count);
            slot_count = slot_count.max(slot + 1);
            slots.push(slot);
            let [a, b] = gate.operands;
            let step = [slots[a as usize], slots[b as usize], slot << 1 | u32::from(gate.is_and)];
            steps.extend_from_slice(step.map(u32::to_le_bytes).as_flattened());
            for used in [a, b, wire].map(|used| used as usize) {
                if last_use[used] == wire {
                    last_use[used] = KEPT;
                    free.push(slots[used]);
                }
            }
        }
        let outputs: Vec<u32> = self.outputs.iter().map(|&wire| slots[wire as usize]).collect();
        let and_gates = self.gates.iter().filter(|gate| gate.is_and).count() as u32;
        let numbers =
            [&self.input_widths[..], &self.output_widths, &[slot_count, and_gates], &outputs].map(bytes_of);
        fields::join(&[&self.id(Level::One), &numbers[0], &numbers[1], &numbers[2], &numbers[3], &steps])
    }
}
