//! The trees that signatures use. With grinding, they take 16, 12 and 9 repetitions where *Improved Alternating-Moduli
//! PRFs* has 18, 13 and 9.

use pqveil_primitives::Level;
use pqveil_proofs::Shape;

use crate::blocks::format::Scheme;

/// A trade of size against time. One key serves all of them, and a signature's header names its own.
#[derive(Debug)]
pub struct Profile {
    id: u8,
    name: &'static str,
    /// Its repetitions, their leaves, and the grinding of the last challenge.
    pub shape: Shape,
}

impl Profile {
    /// The same profile, or a compile error if it leaves a forger less than 2¹²⁸ work.
    const fn checked(self) -> Self {
        let Shape { repetitions, depth, zero_bits, .. } = self.shape;
        // A forger can buy one repetition by searching for a lucky permutation.
        assert!((repetitions - 1) * depth + zero_bits as usize >= Level::One.bits());
        self
    }
}

/// The default.
pub static FAST: Profile = Profile {
    id: 33,
    name: "fast",
    shape: Shape { level: Level::One, repetitions: 16, depth: 8, zero_bits: 8, opened_nodes: 116 },
}
.checked();
/// Smaller signatures, for about six times the work.
pub static BALANCED: Profile = Profile {
    id: 34,
    name: "balanced",
    shape: Shape { level: Level::One, repetitions: 12, depth: 11, zero_bits: 7, opened_nodes: 120 },
}
.checked();
/// The smallest signatures.
pub static SHORT: Profile = Profile {
    id: 35,
    name: "short",
    shape: Shape { level: Level::One, repetitions: 9, depth: 15, zero_bits: 8, opened_nodes: 124 },
}
.checked();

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
