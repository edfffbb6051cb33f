//! A ring, its digest, and the sum that picks a member out of it.

use super::{HASH_BYTES, KEY_SCHEME};
use crate::flaw::Flaw;
use crate::format::{self, Kind};
use crate::gf128::{mul, sum};
use crate::hash;
use crate::rng::Rng;
use crate::transcript::Transcript;
use crate::vole::LAMBDA;

/// The octal digits of a position.
pub(super) const DIGITS: usize = 7;

/// The selector of a `position`: for each digit, a byte with one bit.
pub fn selector(position: usize) -> [u8; DIGITS] {
    std::array::from_fn(|place| 1 << digit(position, place))
}

fn digit(position: usize, place: usize) -> usize {
    position / 8_usize.pow(place as u32) % 8
}

/// Public keys without their headers, in order.
#[derive(Clone)]
pub struct Ring(Vec<Vec<u8>>);

impl Ring {
    /// The ring of these different `members`.
    pub fn new(mut members: Vec<Vec<u8>>) -> Self {
        members.sort();
        Self(members)
    }

    /// A ring of this `size` that has `member` at `position`, among random ones.
    pub fn around(member: &[u8], size: usize, position: usize) -> Self {
        let mut rng = Rng::new(size as u64);
        let mut random = std::iter::repeat_with(|| rng.bytes(HASH_BYTES));
        let before = random.by_ref().filter(|other| other[..] < *member).take(position).collect();
        let after = random.filter(|other| other[..] > *member).take(size - position - 1).collect();
        Self::new([before, vec![member.to_vec()], after].concat())
    }

    /// Where a `member` is.
    pub fn position(&self, member: &[u8]) -> usize {
        self.0.iter().position(|other| other == member).expect("a member")
    }

    /// The encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.prefix(), self.0.concat()].concat()
    }

    pub(super) fn digest(&self, flaw: Flaw) -> Vec<u8> {
        let words = self.0.concat();
        let digests = [0, 1].map(|parity| {
            let alternate: Vec<u8> = words.chunks(8).skip(parity).step_by(2).flatten().copied().collect();
            hash::indexed(LAMBDA, b"linkring", &[], parity as u64, &alternate, 32)
        });
        let mut transcript = Transcript::flawed(LAMBDA, "pqveil/1/linkable/ring", flaw);
        transcript.append("prefix", &self.prefix()).append("members", &digests.concat()).digest("digest")
    }

    /// Each half of `P₀ + Σ_i (P_i + P₀)·Π_d e[d][digit d of i]`, on bits or on keys.
    pub(super) fn select(&self, e: &[u128]) -> [u128; 2] {
        let weight = |i| (0..DIGITS).fold(1, |product, place| mul(product, e[8 * place + digit(i, place)]));
        let weights: Vec<u128> = (0..self.0.len()).map(weight).collect();
        [0, 1].map(|half| {
            let p = |i: usize| u128::from_le_bytes(self.0[i].as_chunks().0[half]);
            p(0) ^ sum(weights.iter().enumerate().map(|(i, &weight)| mul(p(i) ^ p(0), weight)))
        })
    }

    fn prefix(&self) -> Vec<u8> {
        [&format::header(Kind::Ring, KEY_SCHEME)[..], &(self.0.len() as u32).to_le_bytes()].concat()
    }
}
