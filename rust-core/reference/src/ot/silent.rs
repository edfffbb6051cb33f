//! One tree of silent transfers, as someone who knows both parties' secrets would compute it.

use super::{encode, hash_block};
use crate::gf128::sum;
use crate::hash;

/// The length of the LPN secret.
pub const DIMENSION: usize = 1 << 17;
/// The trees in a round, which is the weight of the noise.
pub const TREES: usize = 2800;
/// The levels of a tree.
pub const DEPTH: usize = 10;
/// The samples that share one noisy position.
pub const LEAVES: usize = 1 << DEPTH;

/// A correlated transfer: the sender's key, and the receiver's choice.
pub type Transfer = (u128, bool);

/// The ten base transfers that each of a tree's samples adds up.
fn positions(salt: &[u8], tree: usize) -> Vec<[usize; 10]> {
    let stream =
        |half| hash::indexed(128, b"lpn code", salt, (2 * tree + half) as u64, &[0; 16], 16 * LEAVES);
    let streams = [stream(0), stream(1)];
    let position = |leaf: usize, term: usize| {
        let word = streams[term % 2].as_chunks().0[2 * leaf + term % 4 / 2];
        (u64::from_le_bytes(word) >> (17 * (term / 4))) as usize % DIMENSION
    };
    (0..LEAVES).map(|leaf| std::array::from_fn(|term| position(leaf, term))).collect()
}

/// What the sender sends for the tree of this number, and the transfers that it gives.
pub fn tree(salt: &[u8], delta: u128, base: &[Transfer], number: usize) -> (Vec<u8>, Vec<Transfer>) {
    let (mut nodes, mut sums, mut noisy) = (vec![delta], Vec::new(), 0);
    for (level, &(key, choice)) in base[DIMENSION + number % TREES * DEPTH..][..DEPTH].iter().enumerate() {
        let left =
            |at: usize| hash_block::<1>(b"lpn node", salt, number * LEAVES + nodes.len() + at, nodes[at])[0];
        let lefts: Vec<u128> = (0..nodes.len()).map(left).collect();
        let rights = nodes.iter().zip(&lefts).map(|(parent, left)| parent ^ left).collect();
        sums.push(sum(lefts.iter().copied()) ^ key);
        noisy += usize::from(!choice) << level;
        nodes = [lefts, rights].concat();
    }
    let sample = |(leaf, positions): (usize, [usize; 10])| {
        let add = |(key, choice): Transfer, at: &usize| (key ^ base[*at].0, choice ^ base[*at].1);
        positions.iter().fold((nodes[leaf], leaf == noisy), add)
    };
    (encode(&sums), positions(salt, number).into_iter().enumerate().map(sample).collect())
}

/// The pad of a key at a tree's leaf.
pub fn pad(salt: &[u8], tree: usize, leaf: usize, key: u128) -> u128 {
    hash_block::<1>(b"lpn pads", salt, tree * LEAVES + leaf, key)[0]
}
