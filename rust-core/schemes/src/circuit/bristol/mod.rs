//! Reads Bristol Fashion: the counts of gates and wires, the inputs' widths, the outputs' widths, and a gate on each line.

mod lines;

use pqveil_primitives::secret::Secret;

use self::lines::{Lines, excerpt, fault};
use super::netlist::{CONSTANTS, Gate, Netlist};
use crate::{Code, Error, Result};

/// The most wires that a circuit may have, and so the most gates.
pub const MAX_WIRES: usize = 1 << 21;
/// The most bits in all inputs, and in all outputs. Each costs about as much as an AND gate, yet takes no line.
const MAX_VALUE_BITS: u64 = 1 << 18;
const UNSET: u32 = u32::MAX;

/// The bytes of the [`Program`](super::Program) for a file.
pub fn compile(text: &[u8]) -> Result<Secret<u8>> {
    Ok(parse(Lines::new(text)?)?.to_program())
}

fn header_line(lines: &mut Lines, most: usize) -> Result<Vec<u32>> {
    if !lines.advance() {
        let message = "The circuit ends before its three header lines do. Check that all of it was copied.";
        return Err(Error::new(Code::Truncated, message));
    }
    let mut numbers = Vec::new();
    lines.read_numbers(most, &mut numbers).map(|()| numbers)
}

/// The widths on a header line that begins with their count.
fn widths(line: usize, noun: &str, numbers: &[u32], wires: u32) -> Result<Vec<u32>> {
    let (&count, widths) = numbers.split_first().expect("a line that is not blank");
    let bits: u64 = widths.iter().map(|&width| u64::from(width)).sum();
    let problem = if widths.len() != count as usize {
        format!("announces {count} {noun}(s), but gives {} width(s).", widths.len())
    } else if widths.contains(&0) {
        format!("has an {noun} of no bits.")
    } else if bits > wires.into() {
        format!("has more {noun} bits than the circuit's {wires} wires.")
    } else if bits > MAX_VALUE_BITS {
        let problem = format!("has more than {MAX_VALUE_BITS} {noun} bits, which is the limit.");
        return Err(fault(Code::TooLarge, line, &problem));
    } else {
        return Ok(widths.to_vec());
    };
    Err(fault(Code::Malformed, line, &problem))
}

fn parse(mut lines: Lines) -> Result<Netlist> {
    let [gate_count, wire_count] = header_line(&mut lines, 2)?[..] else {
        return Err(lines.malformed("must give the number of gates and the number of wires."));
    };
    let counts_line = lines.number;
    if gate_count.max(wire_count) as usize > MAX_WIRES {
        let problem = format!("announces more than {MAX_WIRES} gates or wires, which is the limit.");
        return Err(fault(Code::TooLarge, counts_line, &problem));
    }
    let most_numbers = 3 * wire_count as usize + 4;
    let (inputs, inputs_line) = (header_line(&mut lines, most_numbers)?, lines.number);
    let outputs = header_line(&mut lines, most_numbers).map_err(|error| match lines.take_name() {
        Some(_) if inputs.len() == 3 => lines.malformed(
            "is a gate, so this is the older Bristol format. Convert it to Bristol Fashion, \
             which gives the inputs' widths and the outputs' on two lines.",
        ),
        _ => error,
    })?;
    let outputs_line = lines.number;
    let input_widths = widths(inputs_line, "input", &inputs, wire_count)?;
    let output_widths = widths(outputs_line, "output", &outputs, wire_count)?;

    let first_gate = CONSTANTS + input_widths.iter().sum::<u32>();
    let mut body = Body { wires: (CONSTANTS..first_gate).collect(), first_gate, gates: Vec::new() };
    body.wires.resize(wire_count as usize, UNSET);
    let (mut numbers, mut found) = (Vec::new(), 0);
    while lines.advance() {
        if found == gate_count {
            return Err(lines
                .malformed(&format!("is past the {gate_count} gate(s) that line {counts_line} announces.")));
        }
        let name = lines.take_name().ok_or_else(|| lines.malformed("does not end in a gate's name."))?;
        lines.read_numbers(most_numbers, &mut numbers)?;
        body.add(name, &numbers).map_err(|problem| lines.malformed(&problem))?;
        found += 1;
    }
    if found < gate_count {
        let problem =
            format!("announces {gate_count} gate(s), but {found} follow. Check that all of it was copied.");
        return Err(fault(Code::Malformed, counts_line, &problem));
    }

    let first_output = (wire_count - output_widths.iter().sum::<u32>()) as usize;
    let outputs = body.wires.split_off(first_output);
    if let Some(unset) = outputs.iter().position(|&wire| wire == UNSET) {
        let problem = format!(
            "announces {wire_count} wires, which makes wire {} an output, but no gate sets it.",
            first_output + unset
        );
        return Err(fault(Code::Malformed, counts_line, &problem));
    }
    Ok(Netlist { input_widths, output_widths, gates: body.gates, outputs })
}

/// The gates so far.
struct Body {
    /// The canonical number of each of the file's wires.
    wires: Vec<u32>,
    first_gate: u32,
    gates: Vec<Gate>,
}

/// What is wrong with a line.
type Outcome<T> = core::result::Result<T, String>;

impl Body {
    fn add(&mut self, name: &[u8], numbers: &[u32]) -> Outcome<()> {
        let arity = match name {
            b"XOR" | b"AND" | b"MAND" => 2,
            b"INV" | b"NOT" | b"EQ" | b"EQW" => 1,
            _ => {
                return Err(format!(
                    "has the unknown gate \"{}\". Use XOR, AND, INV, EQ, EQW or MAND.",
                    excerpt(name)
                ));
            }
        };
        let count = if name == b"MAND" { (numbers.len() / 3).max(1) } else { 1 };
        if numbers.len() != 2 + (arity + 1) * count
            || numbers[..2] != [arity * count, count].map(|n| n as u32)
        {
            return Err(format!(
                "has counts of inputs and outputs that do not fit its wires, or an {} gate.",
                excerpt(name)
            ));
        }
        let (inputs, outputs) = numbers[2..].split_at(arity * count);
        if name != b"EQ" {
            // Before any output is set, since the gates of a MAND do not see each other.
            inputs.iter().try_for_each(|&wire| self.get(wire).map(drop))?;
        }
        for (index, &output) in outputs.iter().enumerate() {
            let value = match name {
                b"EQ" if inputs[0] < CONSTANTS => inputs[0],
                b"EQ" => return Err("has an EQ gate whose constant is not 0 or 1.".into()),
                b"EQW" => self.get(inputs[0])?,
                _ => {
                    let second = if arity == 1 { 1 } else { self.get(inputs[count + index])? };
                    self.gates.push(Gate {
                        operands: [self.get(inputs[index])?, second],
                        is_and: name.ends_with(b"AND"),
                    });
                    self.first_gate + self.gates.len() as u32 - 1
                }
            };
            match self.slot(output)? {
                UNSET => self.wires[output as usize] = value,
                _ => return Err(format!("sets wire {output}, which is already set.")),
            }
        }
        Ok(())
    }

    fn slot(&self, wire: u32) -> Outcome<u32> {
        let past_the_end =
            || format!("names wire {wire}, but the header announces only {} wires.", self.wires.len());
        self.wires.get(wire as usize).copied().ok_or_else(past_the_end)
    }

    fn get(&self, wire: u32) -> Outcome<u32> {
        match self.slot(wire)? {
            UNSET => Err(format!("uses wire {wire} before it is set.")),
            value => Ok(value),
        }
    }
}
