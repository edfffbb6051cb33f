//! A compiled circuit, and its interpreter over any kind of wire.

use pqveil_primitives::Level;
use pqveil_primitives::boolean::Gates;
use pqveil_primitives::codec::fields;
use pqveil_primitives::secret::Secret;

use super::netlist::{CONSTANTS, Gate, Netlist};

/// A compiled circuit. Its bytes are the library's own: they are never stored, and never come from outside.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The digest of the circuit's canonical form.
    pub id: &'a [u8],
    /// The bits of each input.
    pub input_widths: &'a [[u8; 4]],
    /// The bits of each output.
    pub output_widths: &'a [[u8; 4]],
    /// How many of the gates are ANDs.
    pub and_gates: usize,
    slots: usize,
    outputs: &'a [[u8; 4]],
    /// Two operands' slots, and then twice the result's, plus 1 for an AND.
    steps: &'a [[[u8; 4]; 3]],
}

#[inline(always)]
pub(super) fn number(bytes: &[u8; 4]) -> usize {
    u32::from_le_bytes(*bytes) as usize
}

impl<'a> Program<'a> {
    /// Reads what [`compile`](super::compile) gave.
    pub fn new(bytes: &'a [u8]) -> Self {
        let [id, rest @ ..] = fields::split::<6>(bytes);
        let [input_widths, output_widths, counts, outputs, steps] = rest.map(|field| field.as_chunks().0);
        let (slots, and_gates) = (number(&counts[0]), number(&counts[1]));
        Self { id, input_widths, output_widths, and_gates, slots, outputs, steps: steps.as_chunks().0 }
    }

    /// The XOR and AND gates. A negation counts as an XOR; copies and constants do not count.
    pub fn gates(&self) -> usize {
        self.steps.len()
    }

    /// Its id with that level's hash. The usual one is too short to resist a quantum search for collisions.
    pub(super) fn id_at(&self, level: Level) -> Vec<u8> {
        if level == Level::One {
            return self.id.to_vec();
        }
        let widths = |widths: &[[u8; 4]]| widths.iter().map(|&width| u32::from_le_bytes(width)).collect();
        let input_widths: Vec<u32> = widths(self.input_widths);
        let mut wire_in: Vec<u32> = (0..self.slots as u32).collect();
        let mut gates = Vec::with_capacity(self.steps.len());
        for (wire, [a, b, result]) in (CONSTANTS + input_widths.iter().sum::<u32>()..).zip(self.steps) {
            gates.push(Gate {
                operands: [a, b].map(|slot| wire_in[number(slot)]),
                is_and: number(result) & 1 == 1,
            });
            wire_in[number(result) >> 1] = wire;
        }
        let outputs = self.outputs.iter().map(|slot| wire_in[number(slot)]).collect();
        Netlist { input_widths, output_widths: widths(self.output_widths), gates, outputs }.id(level)
    }

    /// Runs the circuit on the input wires that `fill` writes. The output is padded with zeros to whole bytes.
    pub(super) fn run<G: Gates>(
        &self,
        gates: &mut G,
        fill: impl FnOnce(&G, &mut [G::Wire]),
    ) -> Secret<G::Wire> {
        let mut storage = Secret::zeroed(self.slots);
        let slots = &mut *storage;
        slots[1] = gates.one();
        fill(gates, &mut slots[CONSTANTS as usize..]);
        for [a, b, result] in self.steps {
            let (a, b, result) = (slots[number(a)], slots[number(b)], number(result));
            slots[result >> 1] = if result & 1 == 1 { gates.and(a, b) } else { a ^ b };
        }
        Secret::from_fn(self.outputs.len().next_multiple_of(8), |bit| {
            self.outputs.get(bit).map_or_else(G::Wire::default, |slot| slots[number(slot)])
        })
    }
}
