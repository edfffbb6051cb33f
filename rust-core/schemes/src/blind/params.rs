use pqveil_primitives::Level;
use pqveil_primitives::fields::Gf128;
use pqveil_proofs::{Shape, vole};

use super::public_key::KEY_HINT_BYTES;
use super::statement::RAND_BYTES;
use crate::format::{HEADER_BYTES, Scheme};
use crate::mayo::{self, MAYO1, PreimageRelation, UOV};

/// The field that the proofs run in.
pub(super) type Field = Gf128;

/// One blind signature scheme.
#[derive(Debug)]
pub struct Params {
    id: u8,
    name: &'static str,
    /// The trapdoor.
    pub mayo: &'static mayo::Params,
    /// The proof of knowledge of a preimage.
    pub proof: vole::Params,
}

impl Params {
    const fn new(id: u8, name: &'static str, mayo: &'static mayo::Params, shape: Shape) -> Self {
        let proof = vole::Params {
            shape,
            random_bytes: mayo.target_bytes(),
            witness_bytes: PreimageRelation::<Field>::witness_bytes(mayo),
            degree: 2,
            // Wins back what the identity's roots give a forger.
            relation_zero_bits: (mayo.m + mayo.quotient_length() - 1).next_power_of_two().ilog2(),
        };
        assert!(proof.is_sound());
        Self { id, name, mayo, proof }
    }

    /// The length of every request.
    pub const fn request_bytes(&self) -> usize {
        HEADER_BYTES + KEY_HINT_BYTES + self.mayo.target_bytes()
    }

    /// The length of every response.
    pub const fn response_bytes(&self) -> usize {
        HEADER_BYTES + self.mayo.preimage_bytes()
    }

    /// The length of every token.
    pub const fn token_bytes(&self) -> usize {
        HEADER_BYTES + RAND_BYTES + self.proof.proof_bytes()
    }

    pub(super) const fn level(&self) -> Level {
        self.proof.shape.level
    }
}

const fn level1(repetitions: usize, depth: usize, zero_bits: u32, opened_nodes: usize) -> Shape {
    Shape { level: Level::One, repetitions, depth, zero_bits, opened_nodes }
}

/// The default.
pub static MAYO1_FAST: Params = Params::new(1, "mayo1-fast", &MAYO1, level1(15, 8, 9, 106));
/// Smaller tokens, for about three times the work.
pub static MAYO1_BALANCED: Params = Params::new(2, "mayo1-balanced", &MAYO1, level1(12, 10, 9, 108));
/// The smallest tokens.
pub static MAYO1_SHORT: Params = Params::new(3, "mayo1-short", &MAYO1, level1(9, 13, 12, 108));
/// Experimental: tokens that fit in an HTTP header, under a large key.
pub static UOV_FAST: Params = Params::new(4, "uov-fast", &UOV, level1(15, 8, 9, 106));

impl Scheme for Params {
    const ALL: &'static [&'static Self] = &[&MAYO1_FAST, &MAYO1_BALANCED, &MAYO1_SHORT, &UOV_FAST];

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
