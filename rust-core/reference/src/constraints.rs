//! Statements as lists of rows and of named constraints.
//!
//! Rows are read as keys that are divided by Δ, so a public bit is 0 or 1 and every formula is the ordinary one. On the
//! witness itself, every constraint of a true statement is zero.

use crate::circuit::{add, combine};
use crate::flaw::{Check, Flaw};
use crate::vole::{LAMBDA, lower};

/// One evaluation of a statement.
pub struct System<'a> {
    keys: &'a [u128],
    /// How many rows the statement has read.
    pub rows: usize,
    /// What the verifier lacks. A check that it skips keeps its place in the list, with the value zero.
    pub flaw: Flaw,
    /// The constraints' values, in order.
    pub constraints: Vec<u128>,
}

impl<'a> System<'a> {
    /// Zeros follow the `keys`, so a run on none counts the rows.
    pub fn new(keys: &'a [u128], flaw: Flaw) -> Self {
        Self { keys, rows: 0, flaw, constraints: Vec::new() }
    }

    /// The next rows.
    pub fn take(&mut self, count: usize) -> Vec<u128> {
        self.rows += count;
        (self.rows - count..self.rows).map(|row| self.keys.get(row).copied().unwrap_or(0)).collect()
    }

    /// One constraint.
    pub fn require_zero(&mut self, check: Check, value: u128) {
        self.constraints.push(if self.flaw.skips(check) { 0 } else { value });
    }

    /// One constraint for each run of λ bits, as far as the shorter string goes.
    pub fn require_equal(&mut self, check: Check, a: &[u128], b: &[u128]) {
        add(a, b).chunks(LAMBDA).for_each(|run| self.require_zero(check, combine(run)));
    }
}

/// The rows' bits, in parts with names so that a cheat can change one.
#[derive(Clone, Default)]
pub struct Witness(Vec<(&'static str, Vec<u128>)>);

impl Witness {
    /// Adds the next rows.
    pub fn push(&mut self, name: &'static str, bits: Vec<u128>) -> &mut Self {
        self.0.push((name, bits));
        self
    }

    /// The first part with this name.
    pub fn part(&mut self, name: &str) -> &mut Vec<u128> {
        &mut self.0.iter_mut().find(|part| part.0 == name).expect("a part of this witness").1
    }

    /// This witness, with one part of an `other`.
    pub fn spliced(&self, name: &str, other: &Self) -> Self {
        let mut witness = self.clone();
        *witness.part(name) = other.clone().part(name).clone();
        witness
    }

    /// All rows, padded with zeros to whole bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        lower(&self.0.iter().flat_map(|part| part.1.clone()).collect::<Vec<_>>())
    }
}
