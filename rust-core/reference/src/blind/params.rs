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
        let mayo = mayo::MAYO1;
        let quotient = mayo.k * (mayo.k + 1) / 2 - 1;
        let witness_rows = 4 * (mayo.k * mayo.n + quotient);
        let proof = vole::Params { shape, random_rows: 4 * mayo.m, witness_rows, relation_zero_bits: 8 };
        Self { id, name, mayo, proof }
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
