//! RainHash: section 7 and Figure 1 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the
//! MAYO Trapdoor* (*PoMFRIT*). It has seven rounds of (add a constant, invert, multiply by a binary matrix) on 512
//! bits, with the input added at the end. It is new, and has had little cryptanalysis.
//!
//! The constants and matrices are our own, from a public stream, so digests differ from the authors'.

use std::sync::LazyLock;

use crate::Level;
use crate::codec::bits;
use crate::fields::{BinaryField, BitMatrix, Gf128, Gf512};
use crate::secret::Secret;
use crate::simd::xor_into;
use crate::transcript::Transcript;

/// The length of an input, a state and a digest.
pub const BYTES: usize = 64;
const ROUND_COUNT: usize = 7;
/// The length of what [`hash`] records.
pub const TRACE_BYTES: usize = ROUND_COUNT * BYTES;

/// One round's public values.
pub struct Round {
    /// Added before the inversion.
    pub constant: Vec<u8>,
    /// Applied after it.
    pub matrix: BitMatrix,
}

/// Every round, from one stream: its constant, and then the first of the matrices that is invertible.
pub static ROUNDS: LazyLock<[Round; ROUND_COUNT]> = LazyLock::new(|| {
    let mut stream = Transcript::new(Level::One, "pqveil/1/rainhash").output("rounds");
    core::array::from_fn(|_| {
        let constant = stream.bytes(BYTES);
        let mut matrices = core::iter::repeat_with(|| BitMatrix::new(BYTES, stream.bytes(8 * BYTES * BYTES)));
        Round { constant, matrix: matrices.find(BitMatrix::is_invertible).expect("an endless stream") }
    })
});

/// The digest of 64 bytes. Each round's inverse is appended to `trace`.
pub fn hash(input: &[u8], trace: &mut Vec<u8>) -> Secret<u8> {
    let mut state = Secret::copy_of(input);
    for round in ROUNDS.iter() {
        xor_into(&mut state, &round.constant);
        let inverse = Gf512(core::array::from_fn(|i| Gf128::from_bytes(&state[16 * i..][..16]))).inverse();
        let start = trace.len();
        trace.extend(inverse.0.iter().flat_map(Gf128::as_bytes));
        state = bits::pack(&round.matrix.times_packed(&trace[start..]));
    }
    xor_into(&mut state, input);
    state
}
