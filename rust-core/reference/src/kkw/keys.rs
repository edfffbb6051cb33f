//! A secret x, and the matrices' seed and `y = F(x)` that make its public key.

use std::rc::Rc;

use super::Set;
use super::function::Function;
use crate::format::{self, Kind};
use crate::gf3;
use crate::transcript::Transcript;

/// A function, and a value of it.
#[derive(Clone)]
pub struct PublicKey {
    /// Its parameters.
    pub set: Set,
    matrix_seed: Vec<u8>,
    pub(super) function: Rc<Function>,
    pub(super) y: Vec<u8>,
}

impl PublicKey {
    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        [format::header(Kind::VerifyingKey, self.set.id), self.matrix_seed.clone(), gf3::pack(&self.y)]
            .concat()
    }
}

/// A key pair.
pub struct SecretKey {
    seed: [u8; 32],
    pub(super) x: Vec<u8>,
    /// The public key.
    pub public: PublicKey,
}

impl SecretKey {
    /// Expands a seed.
    pub fn new(set: &Set, seed: &[u8; 32]) -> Self {
        let mut secrets = Transcript::new(set.lambda, "pqveil/1/kkw/key");
        secrets.append("header", &format::header(Kind::SigningKey, set.id)).append("seed", seed);
        let [x, matrix_seed] = ["x", "matrices"].map(|label| secrets.output(label, set.lambda / 8));
        let function = Rc::new(Function::expand(set, &matrix_seed));
        let y = function.evaluate(&x);
        Self { seed: *seed, x, public: PublicKey { set: *set, matrix_seed, function, y } }
    }

    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&format::header(Kind::SigningKey, self.public.set.id)[..], &self.seed].concat())
    }
}
