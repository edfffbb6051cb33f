//! The prime field of the Gold PRF, p = 2¹²⁸·g + 1 with g = 2²⁵⁶ − 33375, in constant time.

mod limbs;

use core::hint::black_box;
use core::ops::{Add, Mul, Sub};

use self::limbs::{
    GAP, LIMB_BITS, LIMBS, MASK, TOP_BITS, carry, column, each_column, each_limb, reduce, settle,
    square_column, subtract_moduli,
};
use crate::secret::{Secret, equal_bit};
use crate::symmetric::Sponge;

/// How many products fit in [`ProductSum`]'s columns between two carries.
const PRODUCTS_PER_CARRY: usize = 8;

/// p, in little-endian bytes. The last 32 are g.
const MODULUS: [u8; Fp384::BYTES] = {
    let mut bytes = [0xff; Fp384::BYTES];
    let mut at = 0;
    while at < 16 {
        bytes[at] = (at == 0) as u8;
        at += 1;
    }
    [bytes[16], bytes[17]] = (-GAP as u16).to_le_bytes();
    bytes
};

/// An element, as some number below 2³⁸⁶. Only its bytes are unique.
#[derive(Clone, Copy, Default)]
pub struct Fp384([u32; LIMBS]);

impl Fp384 {
    /// The length of an encoding, which is little-endian.
    pub const BYTES: usize = 48;
    /// 0.
    pub const ZERO: Self = Self([0; LIMBS]);
    /// 1.
    pub const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);

    #[inline(always)]
    fn limbs(&self) -> [i64; LIMBS] {
        each_limb!(I => i64::from(self.0[I]))
    }

    /// The first 48 bytes, mod p.
    #[inline(never)]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let bytes: &[u8; Self::BYTES] = bytes.first_chunk().expect("a whole element");
        Self(each_limb!(I => {
            let at = if I == LIMBS - 1 { Self::BYTES - 4 } else { LIMB_BITS * I / 8 };
            let word = u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
            word >> (LIMB_BITS * I - 8 * at) & MASK as u32
        }))
    }

    /// Σ `columns[i]`·2³²ⁱ, for columns below 2⁵⁰ in size.
    pub fn from_columns(columns: &[i64; Self::BYTES / 4]) -> Self {
        let mut limbs = [0; LIMBS];
        crate::unrolled!(I in [0 1 2 3 4 5 6 7 8 9 10 11] => {
            let (at, shift) = (32 * I / LIMB_BITS, 32 * I % LIMB_BITS);
            limbs[at] += (columns[I] & MASK >> shift) << shift;
            limbs[at + 1] += columns[I] >> (LIMB_BITS - shift);
        });
        settle(limbs)
    }

    /// Its one encoding below p.
    #[inline(never)]
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut limbs = self.limbs();
        // That leaves it between −p and p.
        let multiple = (limbs[13] >> TOP_BITS) + 1;
        subtract_moduli(&mut limbs, multiple);
        carry(&mut limbs);
        let minus_one_if_negative = black_box(limbs[13] >> 63);
        subtract_moduli(&mut limbs, minus_one_if_negative);
        carry(&mut limbs);
        let mut bytes = [0; Self::BYTES + 8];
        for pair in 0..LIMBS / 2 {
            let word = limbs[2 * pair] | limbs[2 * pair + 1] << LIMB_BITS;
            bytes[7 * pair..][..8].copy_from_slice(&word.to_le_bytes());
        }
        *bytes.first_chunk().expect("a whole element")
    }

    /// Whether every element in some public bytes is below p. All that are take one path, so that traces can be compared.
    #[inline(never)]
    pub fn are_canonical(bytes: &[u8]) -> bool {
        let word = |bytes: &[u8; 4]| i64::from(u32::from_le_bytes(*bytes));
        bytes.as_chunks::<{ Self::BYTES }>().0.iter().all(|element| {
            let words = element.as_chunks().0.iter().zip(MODULUS.as_chunks().0);
            words.fold(0, |borrow, (ours, of_p)| (word(ours) - word(of_p) + borrow) >> 32) != 0
        })
    }

    /// The elements in some bytes, each mod p.
    #[inline(never)]
    pub fn decode_all(bytes: &[u8]) -> Secret<Self> {
        Secret::from_fn(bytes.len() / Self::BYTES, |at| Self::from_bytes(&bytes[at * Self::BYTES..]))
    }

    /// The encodings, one after another.
    #[inline(never)]
    pub fn encode_all(elements: &[Self]) -> Secret<u8> {
        Secret::build(elements.len() * Self::BYTES, |bytes| {
            elements.iter().for_each(|element| bytes.extend_from_slice(&element.to_bytes()));
        })
    }

    /// The next elements of a stream. p is so near 2³⁸⁴ that they are within 2⁻²⁴⁰ of uniform.
    #[inline(never)]
    pub fn sample(stream: &mut Sponge, count: usize) -> Secret<Self> {
        Self::decode_all(&stream.secret(count * Self::BYTES))
    }

    /// The same, with 1 in place of 0.
    pub fn sample_nonzero(stream: &mut Sponge, count: usize) -> Secret<Self> {
        let mut elements = Self::sample(stream, count);
        for element in elements.iter_mut() {
            *element = Self::ONE.scale_add(element.zero_bit().into(), *element);
        }
        elements
    }

    /// 1 if it is zero, else 0. The answer is as secret as it is.
    pub fn zero_bit(self) -> u8 {
        equal_bit(&self.to_bytes(), &[0; Self::BYTES])
    }

    /// `self`·`factor` + `other`, for much less than a product costs. The factor is below 2²⁴ in size.
    #[inline(never)]
    pub fn scale_add(self, factor: i32, other: Self) -> Self {
        let (a, b) = (self.limbs(), other.limbs());
        settle(each_limb!(I => a[I] * i64::from(factor) + b[I]))
    }

    /// Its square.
    #[inline(never)]
    pub fn square(self) -> Self {
        let a = self.limbs();
        reduce(each_column!(K => square_column::<K>(&a)))
    }

    /// Its 16th power.
    #[inline(never)]
    pub fn sixteenth_power(self) -> Self {
        self.square().square().square().square()
    }

    /// The exponent is public, and little-endian.
    fn power(self, exponent: &[u8]) -> Self {
        let mut powers = [Self::ONE; 16];
        for at in 1..powers.len() {
            powers[at] = powers[at - 1] * self;
        }
        let digits = exponent.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
        digits.fold(Self::ONE, |power, digit| power.sixteenth_power() * powers[usize::from(digit)])
    }

    /// Its g-th power: zero, or one of the 2¹²⁸ roots of unity whose order is a power of two.
    pub fn residue_symbol(self) -> Self {
        self.power(&MODULUS[16..])
    }

    /// The inverses of nonzero elements, for one exponentiation in all.
    pub fn invert_all(elements: &[Self]) -> Secret<Self> {
        let mut product = Self::ONE;
        let mut inverses = Secret::from_fn(elements.len(), |at| {
            let earlier = product;
            product = product * elements[at];
            earlier
        });
        // The exponent is p − 2.
        let mut inverse = product.power(&Self::ONE.scale_add(-2, Self::ZERO).to_bytes());
        for (earlier, &element) in inverses.iter_mut().zip(elements).rev() {
            (*earlier, inverse) = (*earlier * inverse, inverse * element);
        }
        inverses
    }

    /// Σ aᵢ·bᵢ, over the shorter of the two.
    #[inline(never)]
    pub fn dot(a: &[Self], b: &[Self]) -> Self {
        let mut sum = ProductSum::default();
        a.iter().zip(b).for_each(|(a, b)| sum.add(a, b));
        sum.total()
    }
}

impl Add for Fp384 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        other.scale_add(1, self)
    }
}

impl Sub for Fp384 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        other.scale_add(-1, self)
    }
}

impl Mul for Fp384 {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.limbs(), other.limbs());
        reduce(each_column!(K => column::<K>(&a, &b)))
    }
}

/// A sum of up to 2²⁰ products, which is reduced only once.
#[derive(Clone, Copy, Default)]
pub struct ProductSum {
    columns: [i64; 2 * LIMBS],
    products: usize,
}

impl ProductSum {
    /// Adds a·b.
    #[inline(never)]
    pub fn add(&mut self, a: &Fp384, b: &Fp384) {
        let (a, b) = (a.limbs(), b.limbs());
        each_column!(K => self.columns[K] += column::<K>(&a, &b));
        self.products += 1;
        if self.products.is_multiple_of(PRODUCTS_PER_CARRY) {
            carry(&mut self.columns);
        }
    }

    /// The sum.
    #[inline(never)]
    pub fn total(&self) -> Fp384 {
        reduce(self.columns)
    }
}
