//! Sums, bounds and sets of unsigned integers, in degree 2. Bits come least significant first.

use pqveil_primitives::fields::BinaryField;
use pqveil_primitives::secret::{Secret, equal_bit};

use crate::constraints::{Bits, Constraints, Element};

/// The widest integer in a sum or a bound.
pub const MAX_BITS: usize = 128;

/// Asserts that `total = a + b` as integers, for three of one width.
///
/// Each bit of the total is `a ⊕ b ⊕ carry`, so the carries need no rows of their own.
pub fn assert_sum<F: BinaryField>(cs: &mut Constraints<F>, total: &Bits<F>, a: &Bits<F>, b: &Bits<F>) {
    let width = total.length();
    assert!(a.length() == width && b.length() == width, "lengths");
    let carries = total.slice(0..width) ^ a ^ b;
    let mut carry = cs.pack(&carries.slice(0..1));
    cs.assert_zero("first carry", &carry);
    for place in 0..width {
        let [a, b] = [a, b].map(|term| cs.pack(&term.slice(place..place + 1)));
        let majority = &(&(&a ^ &carry) * &(&b ^ &carry)) ^ &carry;
        if place + 1 == width {
            cs.assert_zero("overflow", &majority);
        } else {
            carry = cs.pack(&carries.slice(place + 1..place + 2));
            cs.assert_zero("carry", &(&majority ^ &carry));
        }
    }
}

/// Asserts that `x ≥ y`, by committing to the difference.
pub fn assert_at_least<F: BinaryField>(cs: &mut Constraints<F>, x: &Bits<F>, y: &Bits<F>) {
    assert!(x.length() <= MAX_BITS, "lengths");
    let number =
        |bits: &Bits<F>| bits.values().iter().rev().fold(0, |n: u128, &bit| n << 1 | u128::from(bit));
    let difference = cs.witness(x.length(), || {
        Secret::copy_of(&number(x).wrapping_sub(number(y)).to_le_bytes()[..x.length().div_ceil(8)])
    });
    assert_sum(cs, x, y, &difference);
}

/// Asserts that `x` is one of the packed, public `members`, by committing to a bit for each.
///
/// The bits' sum shows only that an odd number of them is set. That is enough, since each one that is names `x`.
pub fn assert_one_of<F: BinaryField>(cs: &mut Constraints<F>, x: &Bits<F>, members: &[&[u8]]) {
    let parts: Vec<Element<F>> = x.chunks(F::LEVEL.bits()).map(|part| cs.pack(&part)).collect();
    let mut sum = Element::constant(F::ONE);
    for member in members {
        let chosen = cs.witness(1, || Secret::copy_of(&[equal_bit(&x.packed(), member)]));
        let chosen = cs.pack(&chosen);
        for (part, bytes) in parts.iter().zip(member.chunks(F::LEVEL.bytes())) {
            cs.assert_zero("member", &(&chosen * &(part ^ &Element::constant(F::from_bytes(bytes)))));
        }
        sum = &sum ^ &chosen;
    }
    cs.assert_zero("selector", &sum);
}
