//! Some bits beside some trits, and their encoding.

use crate::flaw::{Check, Flaw};
use crate::{bits, gf3};

#[derive(Clone, Copy)]
pub struct Size {
    pub bits: usize,
    pub trits: usize,
}

impl Size {
    pub fn bytes(self) -> usize {
        self.bits.div_ceil(8) + self.trits.div_ceil(5)
    }
}

#[derive(Clone)]
pub struct Vector {
    pub bits: Vec<u8>,
    pub trits: Vec<u8>,
}

impl Vector {
    pub fn zero(size: Size) -> Self {
        Self { bits: vec![0; size.bits], trits: vec![0; size.trits] }
    }

    pub fn prefix(&self, size: Size) -> Self {
        Self { bits: self.bits[..size.bits].to_vec(), trits: self.trits[..size.trits].to_vec() }
    }

    /// A shorter vector is added to the start.
    pub fn add(&mut self, other: &Self) {
        self.bits.iter_mut().zip(&other.bits).for_each(|(bit, other)| *bit ^= other);
        for (trit, other) in self.trits.iter_mut().zip(&other.trits) {
            // Most of a signature's time is spent here, so the sum avoids `% 3` and overflow checks.
            let sum = trit.wrapping_add(*other);
            *trit = sum.min(sum.wrapping_sub(3));
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { bits: bits::xor(&self.bits, &other.bits), trits: gf3::sub(&self.trits, &other.trits) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let is_set: Vec<bool> = self.bits.iter().map(|&bit| bit == 1).collect();
        [bits::pack(&is_set), gf3::pack(&self.trits)].concat()
    }

    pub fn from_bytes(size: Size, bytes: &[u8], flaw: Flaw) -> Option<Self> {
        let (bit_bytes, trit_bytes) = bytes.split_at(size.bits.div_ceil(8));
        let padded = Self { bits: bits::spread(bit_bytes), trits: gf3::unpack(trit_bytes) };
        flaw.require(Check::BitPadding, padded.bits[size.bits..].iter().all(|&bit| bit == 0))?;
        flaw.require(Check::TritBytes, trit_bytes.iter().all(|&byte| byte < 243))?;
        flaw.require(Check::TritPadding, padded.trits[size.trits..].iter().all(|&trit| trit == 0))?;
        Some(padded.prefix(size))
    }
}
