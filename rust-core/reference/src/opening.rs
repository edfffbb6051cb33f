//! The last challenge, which names a leaf of each repetition, and the opening of all the other leaves.

use crate::bits;
use crate::flaw::{Check, Flaw};
use crate::grinding::{Attempt, Grinder};
use crate::seed_tree::{SeedTree, Shape};
use crate::transcript::Transcript;

/// The attempts at the last challenge of a finished transcript.
pub fn grinder(shape: &Shape, transcript: &Transcript) -> Grinder {
    Grinder::new(transcript, "hidden leaves", shape.tau * shape.depth)
}

/// The leaves that a challenge names, with `depth` bits each.
pub fn hidden_leaves(shape: &Shape, challenge: &[u8]) -> Vec<usize> {
    let bit = |repetition, j| usize::from(bits::get(challenge, repetition * shape.depth + j));
    (0..shape.tau).map(|repetition| (0..shape.depth).map(|j| bit(repetition, j) << j).sum()).collect()
}

/// How many nodes the answer to a challenge opens.
pub fn size(shape: &Shape, challenge: &[u8]) -> usize {
    shape.cover(&hidden_leaves(shape, challenge)).len()
}

/// Whether an attempt has its zero bits and its opening fits.
pub fn is_usable(shape: &Shape, attempt: &Attempt) -> bool {
    attempt.zero_bits >= shape.w && size(shape, &attempt.challenge) <= shape.t_open
}

/// The end of a proof.
#[derive(Clone, Default)]
pub struct Opening {
    /// The claimed challenge.
    pub challenge: Vec<u8>,
    /// The counter that is claimed to give it.
    pub counter: u32,
    /// The hidden leaves' commitments.
    pub commitments: Vec<u8>,
    /// The cover's seeds, then zeros up to T_open of them.
    pub seeds: Vec<u8>,
}

impl Opening {
    /// Answers an attempt, usable or not.
    pub fn new(tree: &SeedTree, Attempt { counter, challenge, .. }: Attempt) -> Self {
        let shape = &tree.shape;
        let hidden = hidden_leaves(shape, &challenge);
        let commitments = (0..shape.tau).flat_map(|i| tree.leaf_commitment(i, hidden[i])).collect();
        let mut seeds: Vec<u8> =
            shape.cover(&hidden).iter().flat_map(|&node| tree.seed(node)).copied().collect();
        seeds.resize(seeds.len().max(shape.t_open * shape.seed_bytes()), 0);
        Self { challenge, counter, commitments, seeds }
    }

    /// The fields in order.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.challenge[..], &self.counter.to_le_bytes(), &self.commitments, &self.seeds].concat()
    }

    /// Splits `bytes` into fields, of which the seeds take all that is left.
    pub fn from_bytes(shape: &Shape, mut bytes: &[u8]) -> Option<Self> {
        Some(Self {
            challenge: bytes.split_off(..(shape.tau * shape.depth).div_ceil(8))?.to_vec(),
            counter: u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?),
            commitments: bytes.split_off(..shape.tau * shape.digest_bytes())?.to_vec(),
            seeds: bytes.to_vec(),
        })
    }

    /// The opened part of the tree, if the opening has its one valid spelling.
    pub fn tree(&self, shape: &Shape, salt: &[u8], flaw: Flaw) -> Option<SeedTree> {
        let spare_bits = bits::unpack(&self.challenge).split_off(shape.tau * shape.depth);
        flaw.require(Check::ZeroSpareBits, !spare_bits.contains(&true))?;
        let cover = shape.cover(&hidden_leaves(shape, &self.challenge));
        flaw.require(Check::OpeningFits, cover.len() <= shape.t_open)?;
        flaw.require(Check::Length, self.seeds.len() == shape.t_open * shape.seed_bytes())?;
        let (seeds, padding) = self.seeds.split_at_checked(cover.len() * shape.seed_bytes())?;
        flaw.require(Check::ZeroPadding, padding.iter().all(|&byte| byte == 0))?;
        Some(SeedTree::grow(shape, salt, cover.into_iter().zip(seeds.chunks(shape.seed_bytes()))))
    }

    /// `None` unless the finished transcript and the counter give the zero bits and the claimed leaves.
    pub fn check(&self, shape: &Shape, transcript: &Transcript, flaw: Flaw) -> Option<()> {
        let attempt = grinder(shape, transcript).attempt(self.counter);
        flaw.require(Check::LastGrinding, attempt.zero_bits >= shape.w)?;
        let (hashed, claimed) =
            (hidden_leaves(shape, &attempt.challenge), hidden_leaves(shape, &self.challenge));
        flaw.require(Check::Challenge, hashed == claimed)
    }
}
