//! The parameter sets, from Table 7 in the draft of *Symmetric Cryptography from Alternating Moduli*.

use crate::format::HEADER_BYTES;
use crate::seed_tree::{SALT_BYTES, Shape};

/// The dimensions of a function and of its proof.
#[derive(Clone, Copy, Debug)]
pub struct Set {
    /// Its name.
    pub name: &'static str,
    /// Its number in headers.
    pub id: u8,
    /// The security level, and the bits of x.
    pub lambda: usize,
    /// The bits of `A·x`.
    pub m: usize,
    /// The trits of y.
    pub t: usize,
    /// The parties in an instance, N in that table.
    pub parties: usize,
    /// The instances that the signer commits to, M in that table.
    pub instances: usize,
    /// The instances whose online phase is checked.
    pub tau: usize,
    /// The room for seeds and Merkle nodes, in units of λ bits.
    pub room: usize,
}

/// Level 1, with 16 parties.
pub const FAST_1: Set = Set {
    name: "kkw1-fast",
    id: 104,
    lambda: 128,
    m: 453,
    t: 81,
    parties: 16,
    instances: 250,
    tau: 36,
    room: 357,
};
/// Level 1, with 64 parties.
pub const SHORT_1: Set =
    Set { name: "kkw1-short", id: 105, parties: 64, instances: 343, tau: 27, room: 383, ..FAST_1 };
/// Level 5, with 16 parties.
pub const FAST_5: Set = Set {
    name: "kkw5-fast",
    id: 106,
    lambda: 256,
    m: 906,
    t: 162,
    parties: 16,
    instances: 604,
    tau: 68,
    room: 745,
};
/// Every set.
pub const SETS: [Set; 3] = [FAST_1, SHORT_1, FAST_5];

impl Set {
    /// The seed tree has a repetition for each instance, and a leaf for each party.
    pub fn shape(&self) -> Shape {
        let depth = self.parties.ilog2() as usize;
        Shape { lambda: self.lambda, tau: self.instances, depth, w: 0, t_open: self.room }
    }

    /// Where the first online instance begins in a signature.
    pub(super) fn instances_start(&self) -> usize {
        HEADER_BYTES + SALT_BYTES + self.lambda / 4 + 4
    }

    /// Where the room begins in a signature.
    pub fn room_start(&self) -> usize {
        self.instances_start() + self.tau * (self.lambda / 4 + self.m.div_ceil(5) + self.lambda / 8)
    }

    /// The length of every signature.
    pub fn signature_bytes(&self) -> usize {
        self.room_start() + self.room * self.lambda / 8
    }
}
