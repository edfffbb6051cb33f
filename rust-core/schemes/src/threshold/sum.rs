//! Sums of products modulo the curve's order n, reduced once.
//!
//! The curve's crate reduces every product, and on 64-bit limbs, whose products WebAssembly has to emulate.

use k256::elliptic_curve::ops::Reduce;
use k256::{FieldBytes, Scalar};

/// The length of a random number that is within 2⁻¹²⁸ of uniform once reduced.
pub const SAMPLE_BYTES: usize = 48;

const LIMBS: usize = 8;
/// 2²⁵⁶ mod n, lowest limb first.
const WRAP: [u32; 5] = [0x2fc9_bebf, 0x402d_a173, 0x50b7_5fc4, 0x4551_2319, 0x0000_0001];
/// (1 − 2³⁸⁴) mod n, which turns a sample's complement into its negative.
const COMPLEMENT_OFFSET: [u32; LIMBS] =
    [0xa06c_8283, 0x7fa4_bd19, 0x5e91_4077, 0x755d_b9cd, 0xd036_413e, 0xbfd2_5e8c, 0xaf48_a03b, 0xbaae_dce6];

/// A sum of up to 2²⁷ terms. Column i counts units of 2³²ⁱ, and keeps its carries in its upper 32 bits.
#[derive(Clone, Copy, Default)]
pub struct Sum([u64; 2 * LIMBS + 1]);

/// The limbs of a big-endian number, lowest first.
fn limbs<const COUNT: usize>(bytes: &[u8]) -> [u32; COUNT] {
    let words = bytes.as_chunks().0;
    core::array::from_fn(|index| u32::from_be_bytes(words[COUNT - 1 - index]))
}

#[inline(always)]
fn add_product<const A: usize, const B: usize>(columns: &mut [u64], a: [u32; A], b: [u32; B]) {
    for i in 0..A {
        let mut carry = 0;
        for j in 0..B {
            let term = u64::from(a[i]) * u64::from(b[j]) + carry;
            columns[i + j] += u64::from(term as u32);
            carry = term >> 32;
        }
        columns[i + B] += carry;
    }
}

impl Sum {
    /// The product of two numbers, with nothing added.
    pub fn product(a: &Scalar, b: &Scalar) -> Scalar {
        let mut sum = Self::default();
        sum.add_product(a, b);
        sum.reduce()
    }

    /// Adds `a·b`.
    pub fn add_product(&mut self, a: &Scalar, b: &Scalar) {
        add_product::<LIMBS, LIMBS>(&mut self.0, limbs(&a.to_bytes()), limbs(&b.to_bytes()));
    }

    /// Adds a big-endian number.
    pub fn add_sample(&mut self, sample: &[u8; SAMPLE_BYTES]) {
        self.add_limbs(limbs::<{ SAMPLE_BYTES / 4 }>(sample));
    }

    /// Subtracts a big-endian number.
    pub fn subtract_sample(&mut self, sample: &[u8; SAMPLE_BYTES]) {
        self.add_sample(&sample.map(|byte| !byte));
        self.add_limbs(COMPLEMENT_OFFSET);
    }

    /// The sum modulo n.
    pub fn reduce(mut self) -> Scalar {
        // It starts below 2⁵⁴⁴, and each wrap leaves less than 2²⁵⁶ plus 2⁴¹⁷, 2²⁹¹ and 2¹⁶⁵ in turn. So the last
        // one cannot carry.
        self.wrap::<9>();
        self.wrap::<6>();
        self.wrap::<2>();
        self.wrap::<1>();
        self.carry(LIMBS);
        let mut bytes = FieldBytes::default();
        for (word, column) in bytes.as_chunks_mut().0.iter_mut().rev().zip(self.0) {
            *word = (column as u32).to_be_bytes();
        }
        Scalar::reduce(&bytes)
    }

    /// Moves the `HIGH` limbs from 2²⁵⁶ up, which must be all that there are, down to the bottom.
    #[inline(always)]
    fn wrap<const HIGH: usize>(&mut self) {
        self.carry(LIMBS + HIGH);
        let high: [u32; HIGH] =
            core::array::from_fn(|index| core::mem::take(&mut self.0[LIMBS + index]) as u32);
        add_product(&mut self.0, high, WRAP);
    }

    fn add_limbs<const COUNT: usize>(&mut self, limbs: [u32; COUNT]) {
        for (column, limb) in self.0.iter_mut().zip(limbs) {
            *column += u64::from(limb);
        }
    }

    #[inline(always)]
    fn carry(&mut self, count: usize) {
        let mut carry = 0;
        for column in &mut self.0[..count] {
            carry += *column;
            *column = u64::from(carry as u32);
            carry >>= 32;
        }
    }
}
