//! Receivers that deviate. Each is consistent in all else, so that only one check stands in its way.

use super::extension::{CHECK_ROWS, Receiver, add_multiple};
use super::trees::Tree;
use crate::bits;
use crate::flaw::Flaw;

fn unit(length: usize, row: usize) -> Vec<u8> {
    let mut error = vec![0; length];
    bits::flip(&mut error, row);
    error
}

/// Gives one tree the other choice in one row, and computes the check as a sender would that lacks leaf `guess`.
///
/// With a guess of zero, the check values are the honest ones for the corrections that are sent.
pub fn split_choice(batch: &mut Receiver, tree: usize, row: usize, guess: usize) {
    bits::flip(&mut batch.corrections[tree], row);
    add_multiple(&mut batch.v, &unit(batch.u.len(), row), tree, guess);
}

/// Draws the check's key first, and then adds to one tree's correction an error that hashes to zero.
pub fn correct_after_the_key(batch: &mut Receiver, tree: usize, row: usize) {
    let mut error = unit(batch.u.len(), row);
    let hash = batch.hash_bits(&error);
    error.splice(batch.u.len() - CHECK_ROWS / 8.., hash);
    batch.corrections[tree] = bits::xor(&batch.corrections[tree], &error);
}

/// The flaw of a sender whose key does not depend on the corrections.
pub const UNBOUND_CORRECTIONS: Flaw = Flaw::Unbound("corrections");

/// States a false tag for one leaf, and a sum to match. Only a sender that lacks this leaf cannot tell.
pub fn false_tag(tree: &mut Tree, leaf: usize) {
    tree.tags[leaf][1] ^= 1;
    tree.tag_sum[1] ^= 1;
}
