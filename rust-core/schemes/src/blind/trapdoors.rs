//! The maps that issuers invert, and those of holders' keys.
//!
//! An issuer never sees the hash that it signs, so its map lacks the linear term of MAYO's round 3. That allows a claw
//! search and a geometric forgery, which `docs/security.md` describes. Format 2's dimensions are ours: both attacks
//! feed on k, so they have a lower k and a higher o than the standard set of their level.

use pqveil_primitives::Level;

use crate::blocks::trapdoor::{self, MAYO1, MAYO3, MAYO5, Params, keystream};

/// One trapdoor in each format.
#[derive(Clone, Copy)]
pub struct Trapdoors {
    /// What format 2 reaches, and so what a proof about it must.
    pub level: Level,
    /// Short of its level, and only for keys that were stored in that format.
    pub format_1: &'static Params,
    /// What new keys have.
    pub format_2: &'static Params,
}

pub const LEVEL_1: Trapdoors = Trapdoors {
    level: Level::One,
    format_1: &MAYO1,
    format_2: &Params { n: 98, m: 88, o: 10, k: 9, f_tail: [1, 0, 2, 12], exponents: EXPONENTS_9, ..MAYO1 }
        .sealed(),
};

pub const LEVEL_3: Trapdoors = Trapdoors {
    level: Level::Three,
    format_1: &MAYO3,
    format_2: &Params {
        n: 135,
        m: 122,
        o: 13,
        k: 10,
        f_tail: [1, 0, 1, 2],
        exponents: MAYO1.exponents,
        ..MAYO3
    }
    .sealed(),
};

pub const LEVEL_5: Trapdoors = Trapdoors {
    level: Level::Five,
    format_1: &MAYO5,
    format_2: &Params {
        n: 172,
        m: 156,
        o: 15,
        k: 11,
        f_tail: [1, 1, 9, 5],
        exponents: MAYO3.exponents,
        ..MAYO5
    }
    .sealed(),
};

pub const UOV: Trapdoors = Trapdoors {
    level: Level::One,
    format_1: &Params { n: 170, m: 68, o: 68, ..trapdoor::UOV }.sealed(),
    format_2: &trapdoor::UOV,
};

/// ℓ(i, j) for k = 9, which no standard set has. Like the standard's tables, it leaves no square minor of (z^ℓ) zero.
#[rustfmt::skip]
const EXPONENTS_9: &[u8] = &[
    14,  9, 42, 32, 36, 25, 12, 41, 23,
     9, 15, 16, 20,  2, 34, 27, 21, 17,
    42, 16, 11, 37, 10,  3, 18,  0, 44,
    32, 20, 37, 29, 22, 40,  1, 33, 19,
    36,  2, 10, 22, 35, 43, 38, 39,  6,
    25, 34,  3, 40, 43, 24, 13, 30, 28,
    12, 27, 18,  1, 38, 13, 31, 26,  7,
    41, 21,  0, 33, 39, 30, 26,  4,  5,
    23, 17, 44, 19,  6, 28,  7,  5,  8,
];

/// Holders' keys at levels 1, 3 and 5: the standard sets with their linear term. Every token brings a new key, so they
/// are expanded with the faster stream.
pub static HOLDER_KEYS: [Params; 3] = [
    Params { keystream: keystream::turboshake, ..MAYO1 },
    Params { keystream: keystream::turboshake, ..MAYO3 },
    Params { keystream: keystream::turboshake, ..MAYO5 },
];
