use pqveil_primitives::Level::{self, Five, One, Three};
use pqveil_proofs::{Shape, vole};

use super::conservative::{opening_bytes, trace_bytes};
use super::one_more::RAND_BYTES;
use super::public_key::KEY_HINT_BYTES;
use crate::format::{HEADER_BYTES, Scheme};
use crate::mayo::{self, MAYO1, MAYO3, MAYO5, UOV};
use crate::{Code, Error, Result};
use Construction::{OneMore, Rain, Shake};

/// Which of the paper's constructions a scheme is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    /// The issuer inverts what it is sent.
    OneMore,
    /// The issuer inverts a SHAKE256 hash, which can bind metadata.
    Shake,
    /// The issuer inverts a RainHash hash.
    Rain,
}

/// One blind signature scheme.
#[derive(Debug)]
pub struct Params {
    id: u8,
    name: &'static str,
    /// The construction.
    pub construction: Construction,
    /// The trapdoor.
    pub mayo: &'static mayo::Params,
    /// The proof of knowledge of a preimage.
    pub proof: vole::Params,
}

impl Params {
    /// `tree` is τ, the depth, w and T_open.
    const fn new(
        id: u8,
        name: &'static str,
        construction: Construction,
        mayo: &'static mayo::Params,
        level: Level,
        tree: [usize; 4],
    ) -> Self {
        let [repetitions, depth, zero_bits, opened_nodes] = tree;
        let (random_bytes, hashed_bytes) = match construction {
            OneMore => (mayo.target_bytes(), 0),
            _ => (0, opening_bytes(construction, level) + mayo.seed_bytes + 2 * trace_bytes(construction)),
        };
        let proof = vole::Params {
            shape: Shape { level, repetitions, depth, zero_bits: zero_bits as u32, opened_nodes },
            random_bytes,
            witness_bytes: mayo.witness_bytes() + hashed_bytes,
            degree: if matches!(construction, Shake) { 16 } else { 2 },
            // Wins back what the identity's roots give a forger.
            relation_zero_bits: (mayo.m + mayo.quotient_length()).next_power_of_two().ilog2(),
        };
        assert!(proof.is_sound());
        Self { id, name, construction, mayo, proof }
    }

    /// The security level.
    pub const fn level(&self) -> Level {
        self.proof.shape.level
    }

    pub(super) const fn is_one_more(&self) -> bool {
        matches!(self.construction, OneMore)
    }

    /// What a request carries: a target, or a commitment.
    pub(super) const fn blinded_bytes(&self) -> usize {
        if self.is_one_more() { self.mayo.target_bytes() } else { self.level().digest_bytes() }
    }

    pub(super) const fn salt_bytes(&self) -> usize {
        if self.is_one_more() { 0 } else { self.mayo.seed_bytes }
    }

    /// What a response carries: the issuer's salt, and a preimage.
    pub(super) const fn answer_bytes(&self) -> usize {
        self.salt_bytes() + self.mayo.preimage_bytes()
    }

    /// The length of every request.
    pub const fn request_bytes(&self) -> usize {
        HEADER_BYTES + KEY_HINT_BYTES + self.blinded_bytes()
    }

    /// The length of every response.
    pub const fn response_bytes(&self) -> usize {
        HEADER_BYTES + self.answer_bytes()
    }

    /// The length of every token.
    pub const fn token_bytes(&self) -> usize {
        HEADER_BYTES + (if self.is_one_more() { RAND_BYTES } else { 0 }) + self.proof.proof_bytes()
    }

    pub(super) fn check_metadata(&self, metadata: &[u8]) -> Result<()> {
        if metadata.is_empty() || self.construction == Shake {
            return Ok(());
        }
        let able: Vec<&str> =
            Self::ALL.iter().filter(|row| row.construction == Shake).map(|row| row.name).collect();
        let message = format!(
            "Scheme {} cannot bind metadata. Use a key for each value, or one of {}.",
            self.name,
            able.join(", ")
        );
        Err(Error::new(Code::MetadataUnsupported, message))
    }
}

/// The default.
pub static MAYO1_FAST: Params = Params::new(1, "mayo1-fast", OneMore, &MAYO1, One, [15, 8, 9, 106]);
/// Smaller tokens, for about three times the work.
pub static MAYO1_BALANCED: Params = Params::new(2, "mayo1-balanced", OneMore, &MAYO1, One, [12, 10, 9, 108]);
/// The smallest MAYO tokens.
pub static MAYO1_SHORT: Params = Params::new(3, "mayo1-short", OneMore, &MAYO1, One, [9, 13, 12, 108]);
/// Experimental: tokens that fit in an HTTP header, under a large key.
pub static UOV_FAST: Params = Params::new(4, "uov-fast", OneMore, &UOV, One, [15, 8, 9, 106]);

impl Scheme for Params {
    const ALL: &'static [&'static Self] = &[
        &MAYO1_FAST,
        &MAYO1_BALANCED,
        &MAYO1_SHORT,
        &UOV_FAST,
        &Self::new(5, "mayo3-fast", OneMore, &MAYO3, Three, [23, 8, 9, 164]),
        &Self::new(6, "mayo3-short", OneMore, &MAYO3, Three, [15, 12, 13, 167]),
        &Self::new(7, "mayo5-fast", OneMore, &MAYO5, Five, [31, 8, 9, 221]),
        &Self::new(8, "mayo5-short", OneMore, &MAYO5, Five, [21, 12, 5, 233]),
        &Self::new(9, "shake-mayo1-fast", Shake, &MAYO1, One, [15, 8, 12, 108]),
        &Self::new(10, "shake-mayo1-short", Shake, &MAYO1, One, [10, 12, 12, 111]),
        &Self::new(11, "shake-mayo3-fast", Shake, &MAYO3, Three, [23, 8, 12, 164]),
        &Self::new(12, "shake-mayo3-short", Shake, &MAYO3, Three, [15, 12, 16, 167]),
        &Self::new(13, "shake-mayo5-fast", Shake, &MAYO5, Five, [31, 8, 12, 221]),
        &Self::new(14, "shake-mayo5-short", Shake, &MAYO5, Five, [21, 12, 8, 233]),
        &Self::new(15, "rain-mayo1-fast", Rain, &MAYO1, One, [15, 8, 9, 108]),
        &Self::new(16, "rain-mayo1-short", Rain, &MAYO1, One, [10, 12, 9, 111]),
    ];

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
