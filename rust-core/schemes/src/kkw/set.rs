//! The parameter sets, from Table 7 in the draft of *Symmetric Cryptography from Alternating Moduli*. The room for an
//! opening is ours.

use pqveil_primitives::Level;
use pqveil_proofs::kkw::Params;

use crate::blocks::format::Scheme;

/// A one-way function's size, and a proof's. The input has λ bits.
#[derive(Debug)]
pub struct Set {
    id: u8,
    name: &'static str,
    /// The bits of `A·x`, m in Construction 3.2.
    pub width: usize,
    /// The trits of the public key y, t in Construction 3.2.
    pub output_trits: usize,
    /// The parties, instances and repetitions of its proof.
    pub params: Params,
}

impl Scheme for Set {
    const ALL: &'static [&'static Self] = &[
        &Self {
            id: 104,
            name: "kkw1-fast",
            width: 453,
            output_trits: 81,
            params: Params { level: Level::One, depth: 4, instances: 250, online_instances: 36, room: 357 },
        },
        &Self {
            id: 105,
            name: "kkw1-short",
            width: 453,
            output_trits: 81,
            params: Params { level: Level::One, depth: 6, instances: 343, online_instances: 27, room: 383 },
        },
        &Self {
            id: 106,
            name: "kkw5-fast",
            width: 906,
            output_trits: 162,
            params: Params { level: Level::Five, depth: 4, instances: 604, online_instances: 68, room: 745 },
        },
    ];

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
