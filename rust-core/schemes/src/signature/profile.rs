use pqveil_primitives::Level;
use pqveil_proofs::Shape;

use crate::blocks::format::Scheme;

/// A trade of size against time. One key serves all of them, and a signature's header names its own.
#[derive(Debug)]
pub struct Profile {
    id: u8,
    name: &'static str,
    /// The tree.
    pub shape: Shape,
}

impl Profile {
    const fn new(
        id: u8,
        name: &'static str,
        repetitions: usize,
        depth: usize,
        zero_bits: u32,
        opened_nodes: usize,
    ) -> Self {
        // A forger can buy one repetition by searching for a lucky permutation.
        assert!((repetitions - 1) * depth + zero_bits as usize >= Level::One.bits());
        Self { id, name, shape: Shape { level: Level::One, repetitions, depth, zero_bits, opened_nodes } }
    }
}

/// The default.
pub static FAST: Profile = Profile::new(33, "fast", 16, 8, 8, 116);
/// Smaller signatures, for about six times the work.
pub static BALANCED: Profile = Profile::new(34, "balanced", 12, 11, 7, 120);
/// The smallest signatures.
pub static SHORT: Profile = Profile::new(35, "short", 9, 15, 8, 124);

impl Scheme for Profile {
    const ALL: &'static [&'static Self] = &[&FAST, &BALANCED, &SHORT];
    const NOUN: &'static str = "profile";

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
