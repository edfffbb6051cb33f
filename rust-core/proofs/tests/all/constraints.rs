//! What the constraint system works out from a statement, and how it joins gadgets.

use pqveil_primitives::boolean::{Circuit, Gates};
use pqveil_primitives::fields::{BinaryField, Gf128};
use pqveil_primitives::secret::Secret;
use pqveil_proofs::constraints::{self, Broken, Constraints, Element, Layout, Statement, View};
use pqveil_proofs::gadgets::{HashGadget, Rain, Shake256, boolean};
use pqveil_reference::bits;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::views::{agreed_witness, holds};

/// The AND of each of 512 bits with its neighbour, in this many gates. The other bits pass unchanged.
struct Neighbours(usize);

impl Circuit for Neighbours {
    fn input_bytes(&self) -> usize {
        64
    }

    fn output_bytes(&self) -> usize {
        64
    }

    fn and_gates(&self) -> usize {
        self.0
    }

    fn evaluate<G: Gates>(&self, gates: &mut G, input: &[G::Wire]) -> Secret<G::Wire> {
        Secret::from_fn(512, |i| {
            if i < self.0 { gates.and(input[i], input[i + 1] ^ gates.one()) } else { input[i] }
        })
    }
}

/// Degree 2, then 16, then 2 again, on rows that start within a byte.
fn chain(cs: &mut Constraints<Gf128>) {
    let secret = cs.witness(512, || vec![0x5a; 64]);
    let mixed = boolean::constrain(cs, "circuit", &Neighbours(131), &secret);
    let digest = Shake256::after(&[]).constrain(cs, "shake", &mixed);
    Rain.constrain(cs, "rain", &digest.slice(0..512));
}

#[test]
fn rows_and_degree_follow_from_the_statement() {
    let layout = Layout::of(&chain);
    assert_eq!(layout.witness_bytes(), (512 + 131 + 6400 + 3584_usize).div_ceil(8));
    assert_eq!((layout.random_bytes(), layout.degree(), layout.relation_zero_bits()), (0, 16, 0));
}

#[test]
fn a_gadget_of_low_degree_is_checked_beside_one_of_high_degree() {
    let witness = agreed_witness(&chain);
    let mut false_witness = witness.clone();
    bits::flip(&mut false_witness, 512 + 131 + 6400 + 3583);
    assert!(!holds(&chain, &false_witness));
    assert_eq!(constraints::check(&chain, &[], &false_witness), Err(Broken(vec!["rain"])));
    assert!(holds(&constraints::omitting(&chain, "rain"), &false_witness));
    assert!(!holds(&constraints::omitting(&chain, "shake"), &false_witness));

    let mut false_witness = witness;
    bits::flip(&mut false_witness, 512 + 130);
    assert_eq!(constraints::check(&chain, &[], &false_witness), Err(Broken(vec!["circuit", "shake"])));
}

#[test]
fn every_and_gate_is_checked_around_the_edges_of_a_group() {
    for gates in [0, 1, 127, 128, 129, 256] {
        let statement = |cs: &mut Constraints<Gf128>| {
            let secret = cs.witness(512, || (0..64).map(|i: u8| i.wrapping_mul(73)).collect::<Vec<_>>());
            boolean::constrain(cs, "circuit", &Neighbours(gates), &secret);
        };
        let witness = agreed_witness(&statement);
        for gate in 0..gates {
            let mut false_witness = witness.clone();
            bits::flip(&mut false_witness, 512 + gate);
            assert!(!holds(&statement, &false_witness), "gate {gate} of {gates}");
        }
    }
}

#[test]
fn two_false_identities_do_not_cancel() {
    let statement = |cs: &mut Constraints<Gf128>| {
        let bit = cs.witness(1, || vec![0]);
        for name in ["first", "second"] {
            cs.random_point(3);
            cs.assert_identity(name, &cs.pack(&bit));
        }
    };
    assert!(holds(&statement, &[0]) && !holds(&statement, &[1]));
    assert_eq!(Layout::of(&statement).relation_zero_bits(), 3);
}

#[test]
#[should_panic(expected = "layout")]
fn a_kernel_cannot_hide_its_degree_from_the_count() {
    let statement: &dyn Statement<Gf128> = &|cs: &mut Constraints<Gf128>| {
        let degree = if let View::Count = cs.view() { 2 } else { 3 };
        cs.assert_zero("kernel", &Element::from_terms(degree, &[Gf128::ONE]));
    };
    holds(statement, &[]);
}

#[test]
#[should_panic(expected = "layout")]
fn a_constraint_cannot_be_left_out_of_the_verifiers_view() {
    let statement = |cs: &mut Constraints<Gf128>| {
        let bit = cs.witness(1, || vec![0]);
        cs.assert_zero("always", &cs.pack(&bit));
        if !matches!(cs.view(), View::Point { .. }) {
            cs.assert_zero("sometimes", &cs.pack(&bit));
        }
    };
    holds(&statement, &[0]);
}

#[test]
#[should_panic(expected = "lengths")]
fn a_kernel_cannot_forget_its_keys() {
    let statement =
        |cs: &mut Constraints<Gf128>| drop(cs.bits_from_parts(8, Secret::zeroed(0), Secret::zeroed(0)));
    holds(&statement, &[]);
}
