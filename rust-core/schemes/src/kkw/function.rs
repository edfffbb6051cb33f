//! The (2,3) one-way function: Construction 3.2 in the draft of *Symmetric Cryptography from Alternating Moduli*. Its
//! matrices are not tested for full rank.

use pqveil_primitives::fields::ColumnMatrix;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector, random_digits};
use pqveil_primitives::transcript::Transcript;

use super::Set;

/// `F(x) = B·(A·x mod 2) mod 3`. Each key has matrices of its own, so that no search attacks two keys at once.
pub struct Function {
    pub set: &'static Set,
    pub a: ColumnMatrix,
    pub b: TritMatrix,
}

impl Function {
    /// The matrices are uniform. One falls short of full rank with probability below 2⁻³⁰⁰.
    pub fn expand(set: &'static Set, seed: &[u8]) -> Self {
        let mut matrices = Transcript::new(set.params.level, "pqveil/1/kkw/matrices");
        matrices.append("seed", seed);
        let mut stream = matrices.output("A");
        let a = ColumnMatrix::new(set.width, set.params.level.bits(), |_, column| stream.squeeze(column));
        let mut digits = random_digits(matrices.output("B"));
        let b = TritMatrix::from_columns(set.output_trits, set.width, |_| {
            TritVector::from_fn(set.output_trits, |_| digits())
        });
        Self { set, a, b }
    }

    /// The function's middle value `A·x mod 2`, read as trits.
    pub fn lift(&self, x: &[u8]) -> TritVector {
        TritVector::from_bits(self.set.width, &self.a.times(x))
    }

    pub fn evaluate(&self, x: &[u8]) -> TritVector {
        self.b.times(&self.lift(x))
    }
}
