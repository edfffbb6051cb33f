//! The blind schemes' parameter sets, in each format. The trees and the dimensions of format 2 are ours, and not those
//! of *PoMFRIT*.

use pqveil_primitives::Level;
use pqveil_proofs::vole::Tree;

use super::trapdoors::{HOLDER_KEYS, LEVEL_1, LEVEL_3, LEVEL_5, Trapdoors, UOV};
use crate::blocks::format::KEY_HINT_BYTES;
use crate::blocks::format::{FIRST_VERSION, HEADER_BYTES, Kind, Scheme};
use crate::blocks::trapdoor;
use crate::{Code, Error, Result};
use Construction::{OneMore, Rain, Shake};

/// Which of *PoMFRIT*'s constructions a scheme is.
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
#[derive(Clone, Copy, Debug)]
pub struct Params {
    version: u8,
    id: u8,
    name: &'static str,
    /// What the issuer inverts: the request itself, or a hash of it.
    pub construction: Construction,
    /// The dimensions of the map that the issuer inverts.
    pub mayo: &'static trapdoor::Params,
    /// The tree of a token's proof.
    pub tree: Tree,
    level: Level,
}

impl Params {
    /// The security level.
    pub const fn level(&self) -> Level {
        self.level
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

    /// The signature scheme of holders' keys.
    pub(super) fn holder_key(&self) -> &'static trapdoor::Params {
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
        let message = format!(
            "Scheme {} cannot bind metadata. Use a key for each value, or one of {}.",
            self.name,
            Self::names(|scheme| scheme.construction == Shake)
        );
        Err(Error::new(Code::MetadataUnsupported, message))
    }
}

/// What a scheme is in every format.
struct Row {
    id: u8,
    name: &'static str,
    construction: Construction,
    trapdoors: Trapdoors,
    tree: Tree,
}

const SCHEMES: usize = 16;

#[rustfmt::skip]
const ROWS: [Row; SCHEMES] = [
    Row { id: 1, name: "mayo1-fast", construction: OneMore, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 15, depth: 8, opened_nodes: 106 } },
    Row { id: 2, name: "mayo1-balanced", construction: OneMore, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 12, depth: 10, opened_nodes: 108 } },
    Row { id: 3, name: "mayo1-short", construction: OneMore, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 9, depth: 13, opened_nodes: 108 } },
    Row { id: 4, name: "uov-fast", construction: OneMore, trapdoors: UOV,
          tree: Tree { repetitions: 15, depth: 8, opened_nodes: 106 } },
    Row { id: 5, name: "mayo3-fast", construction: OneMore, trapdoors: LEVEL_3,
          tree: Tree { repetitions: 23, depth: 8, opened_nodes: 164 } },
    Row { id: 6, name: "mayo3-short", construction: OneMore, trapdoors: LEVEL_3,
          tree: Tree { repetitions: 15, depth: 12, opened_nodes: 167 } },
    Row { id: 7, name: "mayo5-fast", construction: OneMore, trapdoors: LEVEL_5,
          tree: Tree { repetitions: 31, depth: 8, opened_nodes: 221 } },
    Row { id: 8, name: "mayo5-short", construction: OneMore, trapdoors: LEVEL_5,
          tree: Tree { repetitions: 21, depth: 12, opened_nodes: 233 } },
    Row { id: 9, name: "shake-mayo1-fast", construction: Shake, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 15, depth: 8, opened_nodes: 108 } },
    Row { id: 10, name: "shake-mayo1-short", construction: Shake, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 10, depth: 12, opened_nodes: 111 } },
    Row { id: 11, name: "shake-mayo3-fast", construction: Shake, trapdoors: LEVEL_3,
          tree: Tree { repetitions: 23, depth: 8, opened_nodes: 164 } },
    Row { id: 12, name: "shake-mayo3-short", construction: Shake, trapdoors: LEVEL_3,
          tree: Tree { repetitions: 15, depth: 12, opened_nodes: 167 } },
    Row { id: 13, name: "shake-mayo5-fast", construction: Shake, trapdoors: LEVEL_5,
          tree: Tree { repetitions: 31, depth: 8, opened_nodes: 221 } },
    Row { id: 14, name: "shake-mayo5-short", construction: Shake, trapdoors: LEVEL_5,
          tree: Tree { repetitions: 21, depth: 12, opened_nodes: 233 } },
    Row { id: 15, name: "rain-mayo1-fast", construction: Rain, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 15, depth: 8, opened_nodes: 108 } },
    Row { id: 16, name: "rain-mayo1-short", construction: Rain, trapdoors: LEVEL_1,
          tree: Tree { repetitions: 10, depth: 12, opened_nodes: 111 } },
];

const fn in_format(version: u8) -> [Params; SCHEMES] {
    const fn params(row: &Row, version: u8) -> Params {
        let Row { id, name, construction, trapdoors, tree } = *row;
        let mayo = if version == FIRST_VERSION { trapdoors.format_1 } else { trapdoors.format_2 };
        Params { version, id, name, construction, mayo, tree, level: trapdoors.level }
    }
    let (mut all, mut at) = ([params(&ROWS[0], version); SCHEMES], 1);
    while at < SCHEMES {
        (all[at], at) = (params(&ROWS[at], version), at + 1);
    }
    all
}

static FORMAT_1: [Params; SCHEMES] = in_format(1);
static FORMAT_2: [Params; SCHEMES] = in_format(2);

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
