//! The parties' check that `F(x) = y`: section 7.1.1 in the draft of *Symmetric Cryptography from Alternating Moduli*.
//!
//! Preprocessing shares a mask x̃ mod 2, and `r = A·x̃ mod 2` as trits. With `x̂ = x + x̃` public, `A·x` is r where
//! `ŵ = A·x̂` is 0, and 1 − r where it is 1. That is linear in r, so each party broadcasts its share of y.

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::gf3::{SAMPLED_WORDS, TritVector, Trits, sample_in_place, sampler_words};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::{V128, xor_into};
use pqveil_proofs::kkw::Protocol;

use super::function::Function;

pub struct Preimage {
    pub function: Function,
    pub y: TritVector,
}

pub struct Share {
    mask: Secret<u8>,
    r: TritVector,
}

impl Protocol for Preimage {
    type Share = Share;

    fn witness_bytes(&self) -> usize {
        self.function.set.params.level.bytes()
    }

    fn correction_bytes(&self) -> usize {
        TritVector::packed_bytes(self.function.set.width)
    }

    fn tape_words(&self) -> usize {
        self.witness_bytes() / 8 + sampler_words(self.function.set.width)
    }

    fn draw(&self, tapes: &mut [V128]) -> [Share; 2] {
        let width = self.function.set.width;
        let (masks, random) = tapes.split_at_mut(self.witness_bytes() / 8);
        let random = random.as_chunks_mut().0;
        let trits =
            Secret::<[Trits; SAMPLED_WORDS]>::from_fn(random.len(), |at| sample_in_place(&mut random[at]));
        [0, 1].map(|half| {
            let mut mask = Secret::zeroed(self.witness_bytes());
            bits::write_words(&mut mask, |word| masks[word].words()[half]);
            let r = TritVector::from_words(width, |word| {
                let Trits { ones, twos } = trits.as_flattened()[word];
                V128::from_words(ones.words()[half], twos.words()[half])
            });
            Share { mask, r }
        })
    }

    fn correction(&self, shares: &[Share]) -> Secret<u8> {
        let mut correction = self.function.lift(&self.mask(shares, &vec![0; self.witness_bytes()]));
        shares.iter().for_each(|share| correction -= &share.r);
        Secret::build(self.correction_bytes(), |bytes| correction.pack_into(bytes))
    }

    fn mask(&self, shares: &[Share], witness: &[u8]) -> Secret<u8> {
        let mut masked = Secret::copy_of(witness);
        shares.iter().for_each(|share| xor_into(&mut masked, &share.mask));
        masked
    }

    fn run(
        &self,
        shares: &[Share],
        correction: &[u8],
        masked: &[u8],
        hidden: Option<usize>,
    ) -> Option<Secret<u8>> {
        let Function { set, a, b } = &self.function;
        let flips = a.times(masked);
        let signed = |r: &TritVector| {
            let mut signed = r.slice(0, set.width);
            signed.negate_where(&flips);
            signed
        };
        let mut public = signed(&TritVector::unpack(set.width, correction)?);
        public += &TritVector::from_bits(set.width, &flips);
        let mut messages: Vec<TritVector> = shares.iter().map(|share| b.times(&signed(&share.r))).collect();
        if let Some(hidden) = hidden {
            let mut missing = self.y.slice(0, set.output_trits);
            missing -= &b.times(&public);
            messages.iter().for_each(|message| missing -= message);
            messages[hidden] += &missing;
        }
        Some(Secret::build(shares.len() * TritVector::packed_bytes(set.output_trits), |bytes| {
            messages.iter().for_each(|message| message.pack_into(bytes));
        }))
    }
}
