//! Keys and rings.

use super::LAMBDA;
use super::function::{self, N};
use crate::format::{self, Kind};
use crate::transcript::Transcript;
use crate::{bits, gf3};

const AM1: u8 = 32;

/// A key pair.
#[derive(Clone)]
pub struct SecretKey {
    /// What is stored.
    pub seed: [u8; 32],
    /// The preimage.
    pub x: Vec<u8>,
    /// The public key.
    pub y: Vec<u8>,
}

impl SecretKey {
    /// Expands a seed.
    pub fn new(seed: &[u8; 32]) -> Self {
        let mut transcript = Transcript::new(LAMBDA, "pqveil/1/sign/key");
        let x = bits::spread(&transcript.append("seed", seed).output("x", N / 8));
        Self { seed: *seed, y: function::evaluate(&x), x }
    }

    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::seal(&[], &[&format::header(Kind::SigningKey, AM1)[..], &self.seed].concat())
    }

    /// This key alone.
    pub fn alone(&self) -> Signers {
        Signers::One(self.y.clone())
    }

    /// A ring of `size`, in which the other members are the keys of fixed seeds.
    pub fn among(&self, size: u8) -> Signers {
        let others = (1..size).map(|member| Self::new(&std::array::from_fn(|i| member ^ i as u8)).y);
        Signers::ring(others.chain([self.y.clone()]).collect())
    }
}

/// Who may have signed.
#[derive(Clone)]
pub enum Signers {
    /// One y.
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
            Self::One(y) => [format::header(Kind::VerifyingKey, AM1), gf3::pack(y)].concat(),
            Self::Ring(members) => {
                let size = (members.len() as u32).to_le_bytes().to_vec();
                [format::header(Kind::Ring, AM1), size, gf3::pack(&members.concat())].concat()
            }
        }
    }
}
