//! ZKB++ for any circuit, under the Fiat–Shamir or the Unruh transform, with the bytes of Picnic 3.0.
//!
//! Three parties share the input and compute the circuit. The challenge e opens parties e and e + 1.
//! In this module, bit 0 of a string is the top bit of its first byte.
//!
//! This is section 3.2 and Scheme 1 of *Post-Quantum Zero-Knowledge and Signatures from Symmetric-Key Primitives*.

pub mod cheating;
mod params;
mod parties;
mod prover;
mod verifier;

pub use params::Params;
pub use parties::View;
pub use prover::Prover;

/// A shared bit: bit j is party j's share. A public bit is party 0's alone.
pub type Wire = u8;

/// A function of XOR and AND gates.
pub trait Circuit {
    /// The length of the secret input.
    fn input_bytes(&self) -> usize;
    /// How often [`Self::evaluate`] calls `and`.
    fn and_gates(&self) -> usize;
    /// The output's wires.
    fn evaluate(&self, input: &[Wire], and: &mut dyn FnMut(Wire, Wire) -> Wire) -> Vec<Wire>;
    /// What the challenge hashes before the salt, to bind the circuit and this output.
    fn binding(&self, output: &[u8]) -> Vec<u8>;
}

/// "I know an input on which the circuit gives this output."
#[derive(Clone)]
pub struct Statement<'a> {
    /// The level and the transform.
    pub params: Params,
    /// The function.
    pub circuit: &'a dyn Circuit,
    /// Its claimed value.
    pub output: Vec<u8>,
    /// What the challenge hashes last.
    pub message: Vec<u8>,
}

/// The length of a salt.
pub const SALT_BYTES: usize = 32;

/// A public string, or party 0's share, on wires.
pub fn wires(bytes: &[u8]) -> Vec<Wire> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1)).collect()
}

/// One party's shares of some wires, padded with zeros to whole bytes.
pub fn share_of(wires: &[Wire], party: usize) -> Vec<u8> {
    let byte =
        |wires: &[Wire]| wires.iter().enumerate().map(|(i, wire)| (wire >> party & 1) << (7 - i)).sum();
    wires.chunks(8).map(byte).collect()
}

/// Whether only zeros follow the first `bits` bits.
fn has_zero_padding(bytes: &[u8], bits: usize) -> bool {
    wires(&bytes[bits / 8..])[bits % 8..].iter().all(|&bit| bit == 0)
}

/// The challenge's encoding: each trit's low bit and then its high bit.
fn encode_challenge(trits: &[usize]) -> Vec<u8> {
    share_of(&trits.iter().flat_map(|&trit| [trit as u8 & 1, trit as u8 >> 1]).collect::<Vec<_>>(), 0)
}
