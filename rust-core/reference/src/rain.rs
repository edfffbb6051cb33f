//! RainHash: seven rounds of (add a constant, invert, multiply by a binary matrix), then add the input.
//!
//! This is section 7 and Figure 1 of *Concretely Efficient Blind Signatures Based on VOLE-in-the-Head Proofs and the
//! MAYO Trapdoor* (*PoMFRIT*), with our own constants and matrices.

use std::sync::LazyLock;

use crate::bit_matrix::{rank, solve};
use crate::bits;
use crate::gf512::{self, Element};
use crate::transcript::Transcript;

/// One round's public values.
pub struct Round {
    /// Added before the inversion.
    pub constant: Vec<u8>,
    /// The rows of the matrix that follows it.
    pub matrix: Vec<Vec<u8>>,
}

/// From one stream: each round's constant, and then the first matrix that is invertible.
pub static ROUNDS: LazyLock<Vec<Round>> = LazyLock::new(|| {
    let stream = Transcript::new(128, "pqveil/1/rainhash").output("rounds", 1 << 21);
    let mut rows = stream.chunks(64).map(<[u8]>::to_vec);
    let round = |_| {
        let constant = rows.next().expect("a long enough stream");
        loop {
            let matrix: Vec<_> = rows.by_ref().take(512).collect();
            assert_eq!(matrix.len(), 512, "the stream is too short");
            if rank(&matrix) == 512 {
                return Round { constant, matrix };
            }
        }
    };
    (0..7).map(round).collect()
});

impl Round {
    /// The matrix times 512 bits.
    pub fn mix(&self, state: &[u8]) -> Vec<u8> {
        let dot =
            |row: &Vec<u8>| row.iter().zip(state).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1;
        bits::pack(&self.matrix.iter().map(dot).collect::<Vec<_>>())
    }

    /// The inverse of [`Self::mix`].
    pub fn unmix(&self, mixed: &[u8]) -> Vec<u8> {
        let column = solve(&self.matrix, bits::spread(mixed).chunks(1));
        bits::pack(&column.iter().map(|entry| entry == &[1]).collect::<Vec<_>>())
    }
}

/// The digest of 64 bytes and the trace, which is each round's inverse. A cheat may `alter` a round's inverse.
pub fn run(input: &[u8], alter: impl Fn(usize, Element) -> Element) -> (Vec<u8>, Vec<u8>) {
    let (mut state, mut trace) = (input.to_vec(), Vec::new());
    for (index, round) in ROUNDS.iter().enumerate() {
        let inverse = gf512::inv(gf512::from_bytes(&bits::xor(&state, &round.constant)));
        let inverse = gf512::to_bytes(alter(index, inverse));
        state = round.mix(&inverse);
        trace.extend(inverse);
    }
    (bits::xor(&state, input), trace)
}
