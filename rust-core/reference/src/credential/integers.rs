//! Sums, bounds and sets. Bits come least significant first.

use crate::circuit::{add, combine};
use crate::constraints::System;
use crate::flaw::Check;
use crate::gf128::{mul, sum};
use crate::vole::LAMBDA;

/// `total = a + b`, for three integers of one width.
pub fn require_sum(system: &mut System, total: &[u128], a: &[u128], b: &[u128]) {
    let c = add(total, &add(a, b));
    system.require_zero(Check::FirstCarry, c[0]);
    for i in 0..c.len() {
        let majority = mul(a[i] ^ c[i], b[i] ^ c[i]) ^ c[i];
        match c.get(i + 1) {
            Some(next) => system.require_zero(Check::Carry, majority ^ next),
            None => system.require_zero(Check::Overflow, majority),
        }
    }
}

/// `x ≥ y`. It reads the rows of their [`difference`].
pub fn require_at_least(system: &mut System, x: &[u128], y: &[u128]) {
    let d = system.take(x.len());
    require_sum(system, x, y, &d);
}

/// `x` is one of the `members`. It reads a row for each.
pub fn require_one_of(system: &mut System, x: &[u128], members: &[Vec<u128>]) {
    let selector = system.take(members.len());
    for (&b, member) in selector.iter().zip(members) {
        for run in add(x, member).chunks(LAMBDA) {
            system.require_zero(Check::Member, mul(b, combine(run)));
        }
    }
    system.require_zero(Check::Selector, 1 ^ sum(selector));
}

/// `x − y` on bits. It wraps around if `x < y`.
pub fn difference(x: &[u128], y: &[u128]) -> Vec<u128> {
    bits_of(combine(x).wrapping_sub(combine(y)), x.len())
}

/// The lowest bits of a number.
pub fn bits_of(number: u128, width: usize) -> Vec<u128> {
    (0..width).map(|bit| number >> bit & 1).collect()
}
