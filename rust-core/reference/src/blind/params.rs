//! The schemes.

use super::trapdoors::{LEVEL_1, LEVEL_3, LEVEL_5, Trapdoors, UOV};
use crate::format::{self, Kind};
use crate::seed_tree::Shape;
use crate::vole::LAMBDA;
use crate::{mayo, vole};

/// One blind signature scheme, in one format.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The format.
    pub version: u8,
    /// Its number in a header.
    pub id: u8,
    /// Its name in the API.
    pub name: &'static str,
    /// The trapdoor.
    pub mayo: mayo::Params,
    /// The proof of knowledge of a preimage.
    pub proof: vole::Params,
    trapdoors: Trapdoors,
}

impl Params {
    const fn mayo1(id: u8, name: &'static str, shape: Shape) -> Self {
        Self::new(2, id, name, LEVEL_1, shape)
    }

    /// A one-more scheme. Above level 1 the reference has its keys and its issuer, but no proof.
    pub(crate) const fn new(
        version: u8,
        id: u8,
        name: &'static str,
        trapdoors: Trapdoors,
        shape: Shape,
    ) -> Self {
        let mayo = trapdoors[version as usize - 1];
        let quotient = mayo.k * (mayo.k + 1) / 2 - 1;
        let witness_rows = (4 * (mayo.k * mayo.n + quotient)).next_multiple_of(8);
        let relation_zero_bits = (mayo.m + quotient).next_power_of_two().ilog2();
        let proof =
            vole::Params { shape, random_rows: 4 * mayo.m, witness_rows, degree: 2, relation_zero_bits };
        Self { version, id, name, mayo, proof, trapdoors }
    }

    /// The one-more scheme of this name that stored keys of format 1 have.
    pub const fn in_format_1(&self) -> Self {
        Self::new(1, self.id, self.name, self.trapdoors, self.proof.shape)
    }

    /// The signature scheme of holders' keys.
    pub fn holder_key(&self) -> mayo::Params {
        let standard = [mayo::MAYO1, mayo::MAYO3, mayo::MAYO5][self.lambda() / 64 - 2];
        mayo::Params { turboshake: true, ..standard }
    }

    /// λ.
    pub fn lambda(&self) -> usize {
        self.proof.shape.lambda
    }

    /// The header of this scheme's encodings of a `kind`.
    pub fn header(&self, kind: Kind) -> Vec<u8> {
        format::header_in(self.version, kind, self.id)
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
    Params::new(2, 5, "mayo3-fast", LEVEL_3, Shape { lambda: 192, tau: 23, depth: 8, w: 9, t_open: 164 });
/// `mayo5-fast`.
pub const MAYO5_FAST: Params =
    Params::new(2, 7, "mayo5-fast", LEVEL_5, Shape { lambda: 256, tau: 31, depth: 8, w: 9, t_open: 221 });
/// `uov-fast`.
pub const UOV_FAST: Params = Params::new(2, 4, "uov-fast", UOV, MAYO1_FAST.proof.shape);
