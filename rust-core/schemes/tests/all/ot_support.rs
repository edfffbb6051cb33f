//! Between the fast code's vectors and the reference's integers, and the cheats that several tests share.

use pqveil_primitives::Level;
use pqveil_primitives::simd::V128;
use pqveil_primitives::symmetric::Sponge;
use pqveil_primitives::transcript::Transcript;
use pqveil_reference::bits;
use pqveil_reference::ot::TREES;
use pqveil_reference::ot::trees::{self, Tree};

pub fn coins() -> Sponge {
    Transcript::new(Level::One, "a test").output("coins")
}

pub fn integers(vectors: &[V128]) -> Vec<u128> {
    V128::as_bytes(vectors).as_chunks().0.iter().map(|&bytes| u128::from_le_bytes(bytes)).collect()
}

pub fn vectors(integers: &[u128]) -> Vec<V128> {
    integers.iter().map(|integer| V128::from_bytes(integer.to_le_bytes())).collect()
}

/// The reference's trees, from the roots that the fast code draws from [`coins`].
pub fn plain_trees(salt: &[u8]) -> Vec<Tree> {
    trees::grow(salt, &integers(&V128::load_all(&coins().bytes(16 * TREES))))
}

/// The sender's pads that `choices` name.
pub fn chosen(pads: &[u128], choices: &[u8]) -> Vec<u128> {
    pads.chunks(2).zip(bits::spread(choices)).map(|(both, choice)| both[usize::from(choice)]).collect()
}

pub fn all_differ<T: Ord>(values: &[T]) -> bool {
    values.iter().collect::<std::collections::BTreeSet<_>>().len() == values.len()
}
