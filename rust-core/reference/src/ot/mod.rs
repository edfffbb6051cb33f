//! The extension of *SoftSpokenOT: Quieter OT Extension from Small-Field Silent VOLE in the Minicrypt Model* (Roy) with
//! k = 4, and receivers that cheat in it.
//!
//! Seeds, pads and Δ are integers. A sender's pads for transfer i are at 2i and 2i + 1.

pub mod cheating;
pub mod extension;
pub mod silent;
pub mod trees;

use crate::hash;

/// k, the levels of a tree.
pub const DEPTH: usize = 4;
/// The seeds in a tree.
pub const LEAVES: usize = 1 << DEPTH;
/// One tree for every k bits of Δ.
pub const TREES: usize = 128 / DEPTH;

/// The four bits of Δ that belong to a tree: the number of the leaf that the sender lacks.
pub fn missing_leaf(delta: u128, tree: usize) -> usize {
    (delta >> (DEPTH * tree)) as usize % LEAVES
}

fn hash_block<const BLOCKS: usize>(
    label: &[u8; 8],
    salt: &[u8],
    index: usize,
    block: u128,
) -> [u128; BLOCKS] {
    let bytes = hash::indexed(128, label, salt, index as u64, &block.to_le_bytes(), 16 * BLOCKS);
    std::array::from_fn(|at| u128::from_le_bytes(bytes.as_chunks().0[at]))
}

fn encode(blocks: &[u128]) -> Vec<u8> {
    blocks.iter().flat_map(|block| block.to_le_bytes()).collect()
}
