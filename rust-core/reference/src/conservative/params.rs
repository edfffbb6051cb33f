//! The schemes.

use crate::blind::Params;
use crate::circuit::Hash::{self, Rain, Shake};
use crate::mayo::{self, MAYO1, MAYO3, MAYO5};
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
    const fn new(id: u8, name: &'static str, hash: Hash, mayo: mayo::Params, shape: [usize; 5]) -> Self {
        let [lambda, tau, depth, w, t_open] = shape;
        let params = Params::new(id, name, mayo, Shape { lambda, tau, depth, w: w as _, t_open });
        let mut scheme = Self { hash, params };
        scheme.params.proof.random_rows = 0;
        scheme.params.proof.witness_rows +=
            8 * (scheme.opening_bytes() + mayo.salt_bytes + 2 * hash.trace_bytes());
        scheme.params.proof.degree = hash.degree();
        scheme
    }

    /// The length of r.
    pub(super) const fn opening_bytes(&self) -> usize {
        self.params.proof.shape.lambda / 8 + if matches!(self.hash, Shake) { 16 } else { 8 }
    }
}

/// `shake-mayo1-fast`.
pub const SHAKE_MAYO1_FAST: Scheme = Scheme::new(9, "shake-mayo1-fast", Shake, MAYO1, [128, 15, 8, 12, 108]);
/// `rain-mayo1-fast`.
pub const RAIN_MAYO1_FAST: Scheme = Scheme::new(15, "rain-mayo1-fast", Rain, MAYO1, [128, 15, 8, 9, 108]);

/// All of them.
pub const SCHEMES: [Scheme; 8] = [
    SHAKE_MAYO1_FAST,
    Scheme::new(10, "shake-mayo1-short", Shake, MAYO1, [128, 10, 12, 12, 111]),
    Scheme::new(11, "shake-mayo3-fast", Shake, MAYO3, [192, 23, 8, 12, 164]),
    Scheme::new(12, "shake-mayo3-short", Shake, MAYO3, [192, 15, 12, 16, 167]),
    Scheme::new(13, "shake-mayo5-fast", Shake, MAYO5, [256, 31, 8, 12, 221]),
    Scheme::new(14, "shake-mayo5-short", Shake, MAYO5, [256, 21, 12, 8, 233]),
    RAIN_MAYO1_FAST,
    Scheme::new(16, "rain-mayo1-short", Rain, MAYO1, [128, 10, 12, 9, 111]),
];
