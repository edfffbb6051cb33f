//! The conservative schemes' parameter sets.

use crate::blind::trapdoors::{LEVEL_1, LEVEL_3, LEVEL_5};
use crate::blind::{Params, Row};
use crate::circuit::Hash::{self, Rain, Shake};
use crate::seed_tree::Shape;

/// One conservative scheme.
#[derive(Clone, Copy)]
pub struct Scheme {
    /// The commitment's hash, and the target's.
    pub hash: Hash,
    /// Its name, trapdoor and proof.
    pub params: Params,
}

impl Scheme {
    const fn new(hash: Hash, row: Row) -> Self {
        Self::on(hash, Params::new(row))
    }

    /// The scheme of this name that stored keys of format 1 have.
    pub const fn in_format_1(&self) -> Self {
        Self::on(self.hash, self.params.in_format_1())
    }

    /// Swaps a one-more scheme's random rows for the hashes' witness.
    const fn on(hash: Hash, params: Params) -> Self {
        let mut scheme = Self { hash, params };
        scheme.params.proof.random_rows = 0;
        scheme.params.proof.witness_rows +=
            8 * (scheme.opening_bytes() + params.mayo.salt_bytes + 2 * hash.trace_bytes());
        scheme.params.proof.degree = hash.degree();
        scheme
    }

    /// The length of r.
    pub(super) const fn opening_bytes(&self) -> usize {
        self.params.proof.shape.lambda / 8 + if matches!(self.hash, Shake) { 16 } else { 8 }
    }
}

/// SHAKE256 at level 1, with the quicker proof.
pub const SHAKE_MAYO1_FAST: Scheme = Scheme::new(
    Shake,
    Row {
        id: 9,
        name: "shake-mayo1-fast",
        trapdoors: LEVEL_1,
        shape: Shape { lambda: 128, tau: 15, depth: 8, w: 12, t_open: 108 },
    },
);
/// RainHash at level 1, with the quicker proof.
pub const RAIN_MAYO1_FAST: Scheme = Scheme::new(
    Rain,
    Row {
        id: 15,
        name: "rain-mayo1-fast",
        trapdoors: LEVEL_1,
        shape: Shape { lambda: 128, tau: 15, depth: 8, w: 9, t_open: 108 },
    },
);

/// All of them.
pub const SCHEMES: [Scheme; 8] = [
    SHAKE_MAYO1_FAST,
    Scheme::new(
        Shake,
        Row {
            id: 10,
            name: "shake-mayo1-short",
            trapdoors: LEVEL_1,
            shape: Shape { lambda: 128, tau: 10, depth: 12, w: 12, t_open: 111 },
        },
    ),
    Scheme::new(
        Shake,
        Row {
            id: 11,
            name: "shake-mayo3-fast",
            trapdoors: LEVEL_3,
            shape: Shape { lambda: 192, tau: 23, depth: 8, w: 12, t_open: 164 },
        },
    ),
    Scheme::new(
        Shake,
        Row {
            id: 12,
            name: "shake-mayo3-short",
            trapdoors: LEVEL_3,
            shape: Shape { lambda: 192, tau: 15, depth: 12, w: 16, t_open: 167 },
        },
    ),
    Scheme::new(
        Shake,
        Row {
            id: 13,
            name: "shake-mayo5-fast",
            trapdoors: LEVEL_5,
            shape: Shape { lambda: 256, tau: 31, depth: 8, w: 12, t_open: 221 },
        },
    ),
    Scheme::new(
        Shake,
        Row {
            id: 14,
            name: "shake-mayo5-short",
            trapdoors: LEVEL_5,
            shape: Shape { lambda: 256, tau: 21, depth: 12, w: 8, t_open: 233 },
        },
    ),
    RAIN_MAYO1_FAST,
    Scheme::new(
        Rain,
        Row {
            id: 16,
            name: "rain-mayo1-short",
            trapdoors: LEVEL_1,
            shape: Shape { lambda: 128, tau: 10, depth: 12, w: 9, t_open: 111 },
        },
    ),
];
