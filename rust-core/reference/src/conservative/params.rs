//! The schemes.

use crate::blind::Params;
use crate::blind::trapdoors::{LEVEL_1, LEVEL_3, LEVEL_5, Trapdoors};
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
    const fn new(id: u8, name: &'static str, hash: Hash, trapdoors: Trapdoors, shape: [usize; 5]) -> Self {
        let [lambda, tau, depth, w, t_open] = shape;
        Self::on(hash, Params::new(2, id, name, trapdoors, Shape { lambda, tau, depth, w: w as _, t_open }))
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

/// `shake-mayo1-fast`.
pub const SHAKE_MAYO1_FAST: Scheme =
    Scheme::new(9, "shake-mayo1-fast", Shake, LEVEL_1, [128, 15, 8, 12, 108]);
/// `rain-mayo1-fast`.
pub const RAIN_MAYO1_FAST: Scheme = Scheme::new(15, "rain-mayo1-fast", Rain, LEVEL_1, [128, 15, 8, 9, 108]);

/// All of them.
pub const SCHEMES: [Scheme; 8] = [
    SHAKE_MAYO1_FAST,
    Scheme::new(10, "shake-mayo1-short", Shake, LEVEL_1, [128, 10, 12, 12, 111]),
    Scheme::new(11, "shake-mayo3-fast", Shake, LEVEL_3, [192, 23, 8, 12, 164]),
    Scheme::new(12, "shake-mayo3-short", Shake, LEVEL_3, [192, 15, 12, 16, 167]),
    Scheme::new(13, "shake-mayo5-fast", Shake, LEVEL_5, [256, 31, 8, 12, 221]),
    Scheme::new(14, "shake-mayo5-short", Shake, LEVEL_5, [256, 21, 12, 8, 233]),
    RAIN_MAYO1_FAST,
    Scheme::new(16, "rain-mayo1-short", Rain, LEVEL_1, [128, 10, 12, 9, 111]),
];
