//! The schemes.

use crate::format::{self, Kind};
use crate::seed_tree::Shape;
use crate::vole::LAMBDA;
use crate::{mayo, vole};

/// One blind signature scheme.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// Its number in a header.
    pub id: u8,
    /// Its name in the API.
    pub name: &'static str,
    /// The trapdoor.
    pub mayo: mayo::Params,
    /// The proof of knowledge of a preimage.
    pub proof: vole::Params,
}

impl Params {
    const fn mayo1(id: u8, name: &'static str, shape: Shape) -> Self {
        Self::new(id, name, mayo::MAYO1, shape)
    }

    /// A one-more scheme. Above level 1 the reference has its keys and its issuer, but no proof.
    pub const fn new(id: u8, name: &'static str, mayo: mayo::Params, shape: Shape) -> Self {
        let quotient = mayo.k * (mayo.k + 1) / 2 - 1;
        let witness_rows = (4 * (mayo.k * mayo.n + quotient)).next_multiple_of(8);
        let relation_zero_bits = (mayo.m + quotient).next_power_of_two().ilog2();
        let proof =
            vole::Params { shape, random_rows: 4 * mayo.m, witness_rows, degree: 2, relation_zero_bits };
        Self { id, name, mayo, proof }
    }

    /// λ.
    pub fn lambda(&self) -> usize {
        self.proof.shape.lambda
    }

    /// The header of this scheme's encodings of a `kind`.
    pub fn header(&self, kind: Kind) -> Vec<u8> {
        format::header(kind, self.id)
    }
}

/// `mayo1-fast`.
pub const MAYO1_FAST: Params =
    Params::mayo1(1, "mayo1-fast", Shape { lambda: LAMBDA, tau: 15, depth: 8, w: 9, t_open: 106 });
/// `mayo1-balanced`.
pub const MAYO1_BALANCED: Params =
    Params::mayo1(2, "mayo1-balanced", Shape { lambda: LAMBDA, tau: 12, depth: 10, w: 9, t_open: 108 });
/// `mayo1-short`.
pub const MAYO1_SHORT: Params =
    Params::mayo1(3, "mayo1-short", Shape { lambda: LAMBDA, tau: 9, depth: 13, w: 12, t_open: 108 });
/// `mayo3-fast`.
pub const MAYO3_FAST: Params =
    Params::new(5, "mayo3-fast", mayo::MAYO3, Shape { lambda: 192, tau: 23, depth: 8, w: 9, t_open: 164 });
/// `mayo5-fast`.
pub const MAYO5_FAST: Params =
    Params::new(7, "mayo5-fast", mayo::MAYO5, Shape { lambda: 256, tau: 31, depth: 8, w: 9, t_open: 221 });
/// `uov-fast`.
pub const UOV_FAST: Params = Params::new(4, "uov-fast", UOV, MAYO1_FAST.proof.shape);

/// Oil and vinegar is MAYO with one vector.
const UOV: mayo::Params = mayo::Params {
    n: 170,
    m: 68,
    o: 68,
    k: 1,
    salt_bytes: 32,
    digest_bytes: 32,
    f_tail: [0; 4],
    linear_term: false,
    exponents: None,
};
