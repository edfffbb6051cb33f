//! One run of the parties' protocol: section 7.1.1 in the draft of *Symmetric Cryptography from Alternating Moduli*.

use super::{PublicKey, Set};
use crate::seed_tree::SeedTree;
use crate::trit_sampler::{self, BATCH_BYTES, BATCH_TRITS};
use crate::{bits, gf3};

/// What a party reads from its tape.
#[derive(Clone)]
pub struct Share {
    mask: Vec<u8>,
    r: Vec<u8>,
}

impl Share {
    pub fn draw(set: &Set, tree: &SeedTree, instance: usize, party: usize) -> Self {
        let tape = tree.tape(instance, party, set.lambda / 8 + set.m.div_ceil(BATCH_TRITS) * BATCH_BYTES);
        let (mask, rest) = tape.split_at(set.lambda / 8);
        Self { mask: mask.to_vec(), r: trit_sampler::sample(rest)[..set.m].to_vec() }
    }

    pub fn draw_all(set: &Set, tree: &SeedTree, instance: usize) -> Vec<Self> {
        (0..set.parties).map(|party| Self::draw(set, tree, instance, party)).collect()
    }
}

/// `x` plus every party's mask.
pub fn mask(shares: &[Share], x: &[u8]) -> Vec<u8> {
    shares.iter().fold(x.to_vec(), |sum, share| bits::xor(&sum, &share.mask))
}

/// The trits that make the parties' r sum to the bits of `A·mask`.
pub fn correction_for(key: &PublicKey, shares: &[Share], mask: &[u8]) -> Vec<u8> {
    let mut correction = key.function.times_a(mask);
    shares.iter().for_each(|share| gf3::add_multiple(&mut correction, 2, &share.r));
    correction
}

/// The honest correction, which is for the parties' own mask.
pub fn correction(key: &PublicKey, shares: &[Share]) -> Vec<u8> {
    correction_for(key, shares, &mask(shares, &vec![0; key.set.lambda / 8]))
}

/// The online phase on a masked input.
pub struct Online<'a> {
    key: &'a PublicKey,
    /// The masked input's image, `A·x̂ mod 2`.
    w: Vec<u8>,
}

impl<'a> Online<'a> {
    pub fn new(key: &'a PublicKey, masked: &[u8]) -> Self {
        Self { key, w: key.function.times_a(masked) }
    }

    /// A party's share of y.
    pub fn message(&self, share: &Share) -> Vec<u8> {
        self.key.function.times_b(&self.signed(&share.r))
    }

    /// What all the messages must sum to.
    pub fn total(&self, correction: &[u8]) -> Vec<u8> {
        gf3::sub(&self.key.y, &self.key.function.times_b(&gf3::add(&self.w, &self.signed(correction))))
    }

    /// Negates r wherever w is 1: `(1 − 2w) ⊙ r`.
    fn signed(&self, r: &[u8]) -> Vec<u8> {
        self.w.iter().zip(r).map(|(&w, &r)| if w == 1 && r != 0 { 3 - r } else { r }).collect()
    }
}

/// Replaces one party's message with the one that makes them sum to `total`.
pub fn balance(messages: &mut [Vec<u8>], party: usize, total: &[u8]) {
    messages[party] = vec![0; total.len()];
    messages[party] = messages.iter().fold(total.to_vec(), |rest, message| gf3::sub(&rest, message));
}
