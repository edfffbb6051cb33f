//! The one-more schemes' parameter sets.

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

/// What a scheme is in every format.
pub(crate) struct Row {
    pub id: u8,
    pub name: &'static str,
    pub trapdoors: Trapdoors,
    pub shape: Shape,
}

impl Params {
    /// A one-more scheme. Above level 1 the reference has its keys and its issuer, but no proof.
    pub(crate) const fn new(row: Row) -> Self {
        Self::in_format(2, row)
    }

    const fn in_format(version: u8, Row { id, name, trapdoors, shape }: Row) -> Self {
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
        let Self { id, name, trapdoors, proof, .. } = *self;
        Self::in_format(1, Row { id, name, trapdoors, shape: proof.shape })
    }

    /// The signature scheme of holders' keys.
    pub fn holder_key(&self) -> mayo::Params {
        let standard = [mayo::MAYO1, mayo::MAYO3, mayo::MAYO5][self.lambda() / 64 - 2];
        mayo::Params { turboshake: true, ..standard }
    }

    /// The security parameter in bits, λ.
    pub fn lambda(&self) -> usize {
        self.proof.shape.lambda
    }

    /// The header of this scheme's encodings of a `kind`.
    pub fn header(&self, kind: Kind) -> Vec<u8> {
        format::header_in(self.version, kind, self.id)
    }
}

/// Level 1, with the quickest proof.
pub const MAYO1_FAST: Params = Params::new(Row {
    id: 1,
    name: "mayo1-fast",
    trapdoors: LEVEL_1,
    shape: Shape { lambda: LAMBDA, tau: 15, depth: 8, w: 9, t_open: 106 },
});
/// Level 1, between the two others in size and in time.
pub const MAYO1_BALANCED: Params = Params::new(Row {
    id: 2,
    name: "mayo1-balanced",
    trapdoors: LEVEL_1,
    shape: Shape { lambda: LAMBDA, tau: 12, depth: 10, w: 9, t_open: 108 },
});
/// Level 1, with the shortest proof.
pub const MAYO1_SHORT: Params = Params::new(Row {
    id: 3,
    name: "mayo1-short",
    trapdoors: LEVEL_1,
    shape: Shape { lambda: LAMBDA, tau: 9, depth: 13, w: 12, t_open: 108 },
});
/// Level 3, with the quicker proof.
pub const MAYO3_FAST: Params = Params::new(Row {
    id: 5,
    name: "mayo3-fast",
    trapdoors: LEVEL_3,
    shape: Shape { lambda: 192, tau: 23, depth: 8, w: 9, t_open: 164 },
});
/// Level 5, with the quicker proof.
pub const MAYO5_FAST: Params = Params::new(Row {
    id: 7,
    name: "mayo5-fast",
    trapdoors: LEVEL_5,
    shape: Shape { lambda: 256, tau: 31, depth: 8, w: 9, t_open: 221 },
});
/// Level 1, on plain oil and vinegar.
pub const UOV_FAST: Params =
    Params::new(Row { id: 4, name: "uov-fast", trapdoors: UOV, shape: MAYO1_FAST.proof.shape });
