//! Sums, bounds and sets hold exactly when they should, for every witness of a small width.

use pqveil_primitives::fields::Gf128;
use pqveil_proofs::constraints::{self, Broken, Constraints, Layout, Statement};
use pqveil_proofs::gadgets::integers::{assert_at_least, assert_one_of, assert_sum};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::views::agreed_witness;

/// Checks the witness whose rows are the bits of a number.
fn check(statement: &dyn Statement<Gf128>, rows: u32) -> Result<(), Broken> {
    constraints::check(statement, &[], &rows.to_le_bytes()[..Layout::of(statement).witness_bytes()])
}

fn sum(width: usize) -> impl Statement<Gf128> {
    move |cs: &mut Constraints<Gf128>| {
        let [total, a, b] = [(); 3].map(|()| cs.witness(width, Vec::new));
        assert_sum(cs, &total, &a, &b);
    }
}

fn at_least(width: usize, x: u128, y: u128) -> impl Statement<Gf128> {
    move |cs: &mut Constraints<Gf128>| {
        let [x, y] = [x, y].map(|n| cs.public(&n.to_le_bytes()).slice(0..width));
        assert_at_least(cs, &x, &y);
    }
}

/// Whether the witness that the gadget computes satisfies it.
fn is_provable(statement: &dyn Statement<Gf128>) -> bool {
    constraints::witness(statement, &Layout::of(statement), &[]).is_ok()
}

#[test]
fn a_sum_holds_only_for_the_true_total() {
    for width in 1..=4 {
        for rows in 0..1 << (3 * width) {
            let [total, a, b] = [0, 1, 2].map(|at| (rows >> (at * width)) % (1 << width));
            assert_eq!(check(&sum(width), rows).is_ok(), total == a + b, "{total} = {a} + {b}");
        }
    }
}

#[test]
fn each_constraint_of_a_sum_is_the_only_one_against_some_false_total() {
    for (total, a, b, name) in [(6, 2, 3, "first carry"), (7, 2, 3, "carry"), (1, 9, 8, "overflow")] {
        assert_eq!(check(&sum(4), total | a << 4 | b << 8), Err(Broken(vec![name])));
    }
}

#[test]
fn a_bound_holds_only_with_the_true_difference() {
    for width in 1..=4 {
        for (x, y) in (0..1 << width).flat_map(|x| (0..1 << width).map(move |y| (x, y))) {
            let statement = at_least(width, x.into(), y.into());
            let accepted: Vec<u32> = (0..1 << width).filter(|&d| check(&statement, d).is_ok()).collect();
            assert_eq!(accepted, Vec::from_iter(u32::checked_sub(x, y)), "{x} ≥ {y}");
            assert_eq!(is_provable(&statement), x >= y, "{x} ≥ {y}");
        }
    }
}

#[test]
fn the_widest_bound_is_right_at_its_edges() {
    let edges = [0, 1, (1 << 64) - 1, 1 << 64, (1 << 127) - 1, 1 << 127, u128::MAX - 1, u128::MAX];
    for (x, y) in edges.into_iter().flat_map(|x| edges.map(|y| (x, y))) {
        assert_eq!(is_provable(&at_least(128, x, y)), x >= y, "{x} ≥ {y}");
    }
    assert_eq!(agreed_witness(&at_least(128, u128::MAX, 1)), (u128::MAX - 1).to_le_bytes());
}

#[test]
fn a_set_holds_only_when_the_value_alone_is_selected() {
    // Zero is a member, and each member is the XOR of the other three.
    let members: [&[u8]; 4] = [&[0], &[3], &[5], &[6]];
    let statement = |cs: &mut Constraints<Gf128>| {
        let x = cs.witness(3, Vec::new);
        assert_one_of(cs, &x, &members);
    };
    for (x, selector) in (0..8).flat_map(|x| (0..16).map(move |selector| (x, selector))) {
        let expected = members.iter().position(|member| u32::from(member[0]) == x).map(|at| 1 << at);
        assert_eq!(
            check(&statement, x | selector << 3).is_ok(),
            expected == Some(selector),
            "{x}, {selector}"
        );
    }
}

#[test]
fn every_bit_of_a_long_member_counts() {
    let member = [0x6d; 33];
    let statement = |cs: &mut Constraints<Gf128>| {
        let x = cs.witness(8 * member.len(), || &member[..]);
        assert_one_of(cs, &x, &[&member]);
    };
    let witness = agreed_witness(&statement);
    for bit in 0..8 * member.len() {
        let mut witness = witness.clone();
        pqveil_reference::bits::flip(&mut witness, bit);
        assert_eq!(constraints::check(&statement, &[], &witness), Err(Broken(vec!["member"])), "bit {bit}");
    }
}
