//! The values that parties share: some elements of GF(2) beside some of GF(3).

use core::ops::{AddAssign, SubAssign};

use pqveil_primitives::codec::bits;
use pqveil_primitives::fields::gf3::TritVector;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::simd::xor_into;

/// The length of a [`Vector`].
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// Its elements of GF(2).
    pub bits: usize,
    /// Its elements of GF(3).
    pub trits: usize,
}

impl Size {
    /// The length of an encoding: the bits, then the packed trits.
    pub const fn bytes(self) -> usize {
        self.bits.div_ceil(8) + TritVector::packed_bytes(self.trits)
    }
}

/// Some bits and some trits: a share, a witness or a message.
pub struct Vector {
    /// Bits past the length are zero.
    pub bits: Secret<u8>,
    /// The trits.
    pub trits: TritVector,
}

impl Vector {
    /// The first `count` bits of the words that `word` gives by position, beside some trits.
    pub fn new(count: usize, word: impl Fn(usize) -> u64, trits: TritVector) -> Self {
        let mut bytes = Secret::zeroed(count.div_ceil(8));
        bits::write_words(&mut bytes, word);
        bits::clear_padding(&mut bytes, count);
        Self { bits: bytes, trits }
    }

    pub(super) fn prefix(&self, size: Size) -> Self {
        Self::new(size.bits, |word| bits::word(&self.bits, word), self.trits.slice(0, size.trits))
    }

    /// Becomes `whole − self`.
    pub(super) fn subtract_from(&mut self, whole: &Self) {
        xor_into(&mut self.bits, &whole.bits);
        self.trits.negate();
        self.trits += &whole.trits;
    }

    pub(super) fn encode_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.bits.iter());
        self.trits.pack_into(bytes);
    }

    /// Reads the one valid spelling of a public vector.
    pub(super) fn decode(size: Size, bytes: &[u8]) -> Option<Self> {
        let (bit_bytes, packed) = bytes.split_at_checked(size.bits.div_ceil(8))?;
        let trits = TritVector::unpack(size.trits, packed)?;
        bits::is_zero_from(bit_bytes, size.bits).then(|| Self { bits: Secret::copy_of(bit_bytes), trits })
    }
}

/// A shorter vector is added to the start.
impl AddAssign<&Self> for Vector {
    fn add_assign(&mut self, other: &Self) {
        xor_into(&mut self.bits, &other.bits);
        self.trits += &other.trits;
    }
}

/// A shorter vector is taken from the start.
impl SubAssign<&Self> for Vector {
    fn sub_assign(&mut self, other: &Self) {
        xor_into(&mut self.bits, &other.bits);
        self.trits -= &other.trits;
    }
}
