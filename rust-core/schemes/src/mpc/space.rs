//! Vectors of bits or of trits, and their additive shares.

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::gf3::{TritVector, sample_trits_obliviously};
use pqveil_primitives::secret::{Public, Secret, declassify_is_zero};
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;

use crate::{Code, Error, Result};

/// Where keys, inputs and outputs live. Shares of a value add up to it there.
#[derive(Clone, Copy)]
pub enum Space {
    /// This many bits, from the least significant of each byte.
    Bits(usize),
    /// This many trits, five to a byte.
    Trits(usize),
}

impl Space {
    /// The length of a value.
    pub fn bytes(self) -> usize {
        match self {
            Self::Bits(length) => length.div_ceil(8),
            Self::Trits(length) => TritVector::packed_bytes(length),
        }
    }

    /// Refuses whole `values`, one after another, unless each is in this space.
    pub fn check(self, values: &[u8]) -> Result<()> {
        let is_valid = |value: &[u8]| match self {
            Self::Bits(length) => {
                let padding = u64::from(value[value.len() - 1]) >> (8 - length.wrapping_neg() % 8);
                declassify_is_zero(padding, Public::Comparison)
            }
            Self::Trits(length) => TritVector::unpack(length, value).is_some(),
        };
        let message =
            "An input or a share is not one of this function's. Make inputs with hashInput() and split().";
        values
            .chunks_exact(self.bytes())
            .all(is_valid)
            .then_some(())
            .ok_or_else(|| Error::new(Code::Malformed, message))
    }

    /// A uniform value, of at most 640 trits, in time that says nothing of it.
    pub(super) fn sample(self, stream: &mut Sponge) -> Secret<u8> {
        match self {
            Self::Bits(length) => {
                let mut value = stream.secret(self.bytes());
                bits::clear_padding(&mut value, length);
                value
            }
            Self::Trits(length) => {
                let words = sample_trits_obliviously(|| V128::load(&stream.secret(16)));
                let trits = TritVector::from_words(length, |i| words[i].ones.zip_low64(words[i].twos));
                Secret::build(self.bytes(), |bytes| trits.pack_into(bytes))
            }
        }
    }

    /// The sum of two values.
    pub fn add(self, a: &[u8], b: &[u8]) -> Result<Secret<u8>> {
        self.check(a)?;
        self.check(b)?;
        let Self::Trits(length) = self else { return Ok(xor(a, b)) };
        let [mut sum, b] = [a, b].map(|value| TritVector::unpack(length, value).expect("checked"));
        sum += &b;
        Ok(Secret::build(self.bytes(), |bytes| sum.pack_into(bytes)))
    }

    /// Two shares of a value, each of which alone is uniform.
    pub fn split(self, value: &[u8], randomness: &[u8; 32]) -> Result<[Secret<u8>; 2]> {
        let random = self.sample(
            &mut super::transcript("pqveil/1/mpc/split").append("randomness", randomness).output("share"),
        );
        // A trit's negative is its double.
        let negative =
            if let Self::Trits(_) = self { self.add(&random, &random)? } else { Secret::copy_of(&random) };
        Ok([self.add(value, &negative)?, random])
    }
}

pub fn xor(a: &[u8], b: &[u8]) -> Secret<u8> {
    Secret::build(a.len(), |sum| sum.extend(a.iter().zip(b).map(|(a, b)| a ^ b)))
}

/// Adds `source` to `target` if bit `index` of `bits` is set.
pub fn add_if(bits: &[u8], index: usize, target: &mut [u8], source: &[u8]) {
    let mask = pqveil_primitives::secret::bit_mask(bits, index).words()[0] as u8;
    target.iter_mut().zip(source).for_each(|(target, source)| *target ^= source & mask);
}
