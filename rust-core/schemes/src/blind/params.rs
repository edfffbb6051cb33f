use pqveil_primitives::Level::{self, Five, One, Three};
use pqveil_proofs::{Shape, vole};

use super::TokenKind;
use super::conservative::{opening_bytes, trace_bytes};
use super::one_more::RAND_BYTES;
use super::public_key::KEY_HINT_BYTES;
use super::trapdoors::{HOLDER_KEYS, LEVEL_1, LEVEL_3, LEVEL_5, Trapdoors, UOV};
use crate::format::{FIRST_VERSION, HEADER_BYTES, Kind, Scheme};
use crate::{Code, Error, Result, mayo};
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

/// One blind signature scheme, in one format.
#[derive(Debug)]
pub struct Params {
    version: u8,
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
        version: u8,
        id: u8,
        name: &'static str,
        construction: Construction,
        trapdoors: Trapdoors,
        level: Level,
        tree: [usize; 4],
    ) -> Self {
        let [repetitions, depth, zero_bits, opened_nodes] = tree;
        let mayo = if version == FIRST_VERSION { trapdoors.format_1 } else { trapdoors.format_2 };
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
        Self { version, id, name, construction, mayo, proof }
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

    /// The length of every token of a `kind`.
    pub fn token_bytes(&self, kind: TokenKind) -> usize {
        let rand = if self.is_one_more() { RAND_BYTES } else { 0 };
        let holder = self.holder_key().public_key_bytes() + self.holder_key().signature_bytes();
        HEADER_BYTES + rand + self.proof.proof_bytes() + if kind == TokenKind::HolderKey { holder } else { 0 }
    }

    /// The signature scheme of holders' keys.
    pub(super) fn holder_key(&self) -> &'static mayo::Params {
        &HOLDER_KEYS[self.level() as usize]
    }

    /// The length of the flag that follows the header of an issuer's key. Format 1 has none.
    pub(super) const fn flag_bytes(&self) -> usize {
        if self.version == FIRST_VERSION { 0 } else { 1 }
    }

    /// Whether a key with this `flag` traces. In format 1, every one-more key does.
    pub(super) fn read_flag(&self, kind: Kind, flag: &[u8]) -> Result<bool> {
        match flag {
            [] => Ok(self.is_one_more()),
            [0] => Ok(false),
            [1] if self.is_one_more() => Ok(true),
            _ => Err(kind.damaged()),
        }
    }

    pub(super) fn check_metadata(&self, metadata: &[u8]) -> Result<()> {
        if metadata.is_empty() || self.construction == Shake {
            return Ok(());
        }
        let able: Vec<&str> =
            FORMAT_2.iter().filter(|row| row.construction == Shake).map(|row| row.name).collect();
        let message = format!(
            "Scheme {} cannot bind metadata. Use a key for each value, or one of {}.",
            self.name,
            able.join(", ")
        );
        Err(Error::new(Code::MetadataUnsupported, message))
    }
}

const fn table(version: u8) -> [Params; SCHEMES] {
    [
        Params::new(version, 1, "mayo1-fast", OneMore, LEVEL_1, One, [15, 8, 9, 106]),
        Params::new(version, 2, "mayo1-balanced", OneMore, LEVEL_1, One, [12, 10, 9, 108]),
        Params::new(version, 3, "mayo1-short", OneMore, LEVEL_1, One, [9, 13, 12, 108]),
        Params::new(version, 4, "uov-fast", OneMore, UOV, One, [15, 8, 9, 106]),
        Params::new(version, 5, "mayo3-fast", OneMore, LEVEL_3, Three, [23, 8, 9, 164]),
        Params::new(version, 6, "mayo3-short", OneMore, LEVEL_3, Three, [15, 12, 13, 167]),
        Params::new(version, 7, "mayo5-fast", OneMore, LEVEL_5, Five, [31, 8, 9, 221]),
        Params::new(version, 8, "mayo5-short", OneMore, LEVEL_5, Five, [21, 12, 5, 233]),
        Params::new(version, 9, "shake-mayo1-fast", Shake, LEVEL_1, One, [15, 8, 12, 108]),
        Params::new(version, 10, "shake-mayo1-short", Shake, LEVEL_1, One, [10, 12, 12, 111]),
        Params::new(version, 11, "shake-mayo3-fast", Shake, LEVEL_3, Three, [23, 8, 12, 164]),
        Params::new(version, 12, "shake-mayo3-short", Shake, LEVEL_3, Three, [15, 12, 16, 167]),
        Params::new(version, 13, "shake-mayo5-fast", Shake, LEVEL_5, Five, [31, 8, 12, 221]),
        Params::new(version, 14, "shake-mayo5-short", Shake, LEVEL_5, Five, [21, 12, 8, 233]),
        Params::new(version, 15, "rain-mayo1-fast", Rain, LEVEL_1, One, [15, 8, 9, 108]),
        Params::new(version, 16, "rain-mayo1-short", Rain, LEVEL_1, One, [10, 12, 9, 111]),
    ]
}

const SCHEMES: usize = 16;
static FORMAT_1: [Params; SCHEMES] = table(1);
static FORMAT_2: [Params; SCHEMES] = table(2);

impl Scheme for Params {
    const ALL: &'static [&'static Self] = &{
        let mut all = [&FORMAT_2[0]; 2 * SCHEMES];
        let mut row = 0;
        while row < SCHEMES {
            (all[row], all[SCHEMES + row]) = (&FORMAT_2[row], &FORMAT_1[row]);
            row += 1;
        }
        all
    };

    fn version(&self) -> u8 {
        self.version
    }

    fn text_suffix(&self, body: &[u8]) -> &'static str {
        if body.get(..self.flag_bytes()) == Some(&[1]) { "-tracing" } else { "" }
    }

    fn id(&self) -> u8 {
        self.id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
