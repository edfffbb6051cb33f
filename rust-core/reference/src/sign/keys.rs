//! Keys and rings.

use super::{FUNCTIONS, Function};
use crate::format::{self, Kind};
use crate::{bits, gf3};

/// A key pair.
#[derive(Clone)]
pub struct SecretKey {
    /// What maps x to y.
    pub function: &'static Function,
    /// What is stored.
    pub seed: [u8; 32],
    /// The preimage.
    pub x: Vec<u8>,
    /// The public key.
    pub y: Vec<u8>,
}

impl SecretKey {
    /// Expands a seed.
    pub fn new(function: &'static Function, seed: &[u8; 32]) -> Self {
        let mut transcript = function.transcript("key");
        let x = bits::spread(&transcript.append("seed", seed).output("x", function.n / 8));
        Self { function, seed: *seed, y: function.times_b(&function.times_a(&x)), x }
    }

    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&self.function.header(Kind::SigningKey)[..], &self.seed].concat())
    }

    /// This key alone.
    pub fn alone(&self) -> Signers {
        Signers::One(self.y.clone())
    }

    /// A ring of `size`, in which the other members are the keys of fixed seeds.
    pub fn among(&self, size: u8) -> Signers {
        let others =
            (1..size).map(|member| Self::new(self.function, &std::array::from_fn(|i| member ^ i as u8)).y);
        Signers::ring(others.chain([self.y.clone()]).collect())
    }
}

/// Who may have signed.
#[derive(Clone)]
pub enum Signers {
    /// The public key y of a plain signature.
    One(Vec<u8>),
    /// Each member's y, in rising order of their encodings.
    Ring(Vec<Vec<u8>>),
}

impl Signers {
    /// The ring of some keys in any order.
    pub fn ring(mut members: Vec<Vec<u8>>) -> Self {
        members.sort_by_key(|y| gf3::pack(y));
        Self::Ring(members)
    }

    /// The function whose outputs have the length of these keys.
    pub fn function(&self) -> &'static Function {
        let y = match self {
            Self::One(y) => y,
            Self::Ring(members) => &members[0],
        };
        FUNCTIONS.into_iter().find(|function| function.t == y.len()).expect("an output")
    }

    /// A ring's members. A single key has none.
    pub fn members(&self) -> &[Vec<u8>] {
        match self {
            Self::One(_) => &[],
            Self::Ring(members) => members,
        }
    }

    /// The e that selects `y`: a unit vector for a member, and zeros for anyone else.
    pub fn selector(&self, y: &[u8]) -> Vec<u8> {
        self.members().iter().map(|member| u8::from(member == y)).collect()
    }

    /// The encoding of the key or of the ring.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::One(y) => [self.function().header(Kind::VerifyingKey), gf3::pack(y)].concat(),
            Self::Ring(members) => {
                let size = (members.len() as u32).to_le_bytes().to_vec();
                [self.function().header(Kind::Ring), size, gf3::pack(&members.concat())].concat()
            }
        }
    }
}
