//! Boolean circuits that are written once, and run on bits, on shares of bits or on keys of bits.

use core::ops::{BitXor, BitXorAssign};

use crate::codec::bits;
use crate::secret::Secret;

/// What a circuit runs on. XOR is the wires' own, and `default()` is the constant 0.
pub trait Gates {
    /// Whatever stands for one bit.
    type Wire: Copy + Default + BitXor<Output = Self::Wire> + BitXorAssign;

    /// The constant 1.
    fn one(&self) -> Self::Wire;
    /// The next AND gate.
    fn and(&mut self, a: Self::Wire, b: Self::Wire) -> Self::Wire;

    /// Bit `index` of some public bytes.
    #[inline(always)]
    fn constant(&self, bytes: &[u8], index: usize) -> Self::Wire {
        if bytes[index / 8] >> (index % 8) & 1 == 1 { self.one() } else { Self::Wire::default() }
    }
}

/// A function from whole bytes to whole bytes. Wire i is bit i mod 8 of byte ⌊i / 8⌋.
pub trait Circuit {
    /// The length of the input.
    fn input_bytes(&self) -> usize;
    /// The length of the output.
    fn output_bytes(&self) -> usize;
    /// How often [`Self::evaluate`] calls [`Gates::and`].
    fn and_gates(&self) -> usize;
    /// The output's wires.
    fn evaluate<G: Gates>(&self, gates: &mut G, input: &[G::Wire]) -> Secret<G::Wire>;
}

/// Gates on bits, which keep the result of every AND.
struct Plain {
    trace: Secret<u8>,
    position: usize,
}

impl Gates for Plain {
    type Wire = u8;

    #[inline(always)]
    fn one(&self) -> u8 {
        1
    }

    #[inline(always)]
    fn and(&mut self, a: u8, b: u8) -> u8 {
        self.trace[self.position / 8] |= (a & b) << (self.position % 8);
        self.position += 1;
        a & b
    }
}

/// One run of a circuit on bits.
pub struct Run {
    /// The output.
    pub output: Secret<u8>,
    /// The result of each AND gate, padded with zero bits.
    pub trace: Secret<u8>,
}

/// Runs a circuit on a secret input.
pub fn run(circuit: &impl Circuit, input: &[u8]) -> Run {
    let mut gates = Plain { trace: Secret::zeroed(circuit.and_gates().div_ceil(8)), position: 0 };
    let output = bits::pack(&circuit.evaluate(&mut gates, &bits::spread(input, 0..8 * input.len())));
    Run { output, trace: gates.trace }
}
