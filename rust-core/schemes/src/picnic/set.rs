//! The Picnic specification's six sets on ZKB++ with ten S-boxes a round: each level, under Fiat–Shamir and under
//! Unruh.

use pqveil_primitives::Level;
use pqveil_primitives::secret::Secret;
use pqveil_primitives::symmetric::lowmc;
use pqveil_proofs::zkbpp::Params;

use crate::blocks::format::{Kind, Scheme, wrong_kind};
use crate::{Code, Result};

/// Our number of a set is its standard one, from 1, plus this.
const ID_OFFSET: u8 = 95;

/// A standard parameter set.
#[derive(Debug)]
pub struct Set {
    standard_id: u8,
    name: &'static str,
    /// The level of its ZKB++ proof, and whether that has Unruh's transform.
    pub params: Params,
}

impl Scheme for Set {
    const ALL: &'static [&'static Self] = &[
        &Self { standard_id: 1, name: "picnic-l1-fs", params: Params { level: Level::One, unruh: false } },
        &Self { standard_id: 2, name: "picnic-l1-ur", params: Params { level: Level::One, unruh: true } },
        &Self { standard_id: 3, name: "picnic-l3-fs", params: Params { level: Level::Three, unruh: false } },
        &Self { standard_id: 4, name: "picnic-l3-ur", params: Params { level: Level::Three, unruh: true } },
        &Self { standard_id: 5, name: "picnic-l5-fs", params: Params { level: Level::Five, unruh: false } },
        &Self { standard_id: 6, name: "picnic-l5-ur", params: Params { level: Level::Five, unruh: true } },
    ];

    fn id(&self) -> u8 {
        ID_OFFSET + self.standard_id
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Set {
    pub(super) fn cipher(&self) -> &'static lowmc::Instance {
        match self.params.level {
            Level::One => &lowmc::L1,
            Level::Three => &lowmc::L3,
            Level::Five => &lowmc::L5,
        }
    }

    /// The length of a LowMC key, and of a block.
    pub fn block_bytes(&self) -> usize {
        self.params.level.bytes()
    }

    fn raw_bytes(&self, kind: Kind) -> usize {
        1 + self.block_bytes() * if kind == Kind::SigningKey { 3 } else { 2 }
    }

    /// A standard key: the set's standard number, and then its blocks.
    pub(super) fn to_raw(&self, blocks: &[&[u8]]) -> Secret<u8> {
        Secret::concat(&[&[&[self.standard_id][..]], blocks].concat())
    }

    /// The blocks in a standard key of this set.
    pub(super) fn read_raw<'a>(&self, kind: Kind, raw: &'a [u8]) -> Result<&'a [u8]> {
        let (&id, _) = raw.split_first().ok_or_else(|| kind.truncated())?;
        let found = Self::ALL.iter().find(|set| set.standard_id == id).ok_or_else(|| {
            kind.error(
                Code::Malformed,
                "does not begin with the number of a Picnic set from 1 to 6. Pass the standard bytes.",
            )
        })?;
        let other_kind = if kind == Kind::SigningKey { Kind::VerifyingKey } else { Kind::SigningKey };
        if raw.len() == found.raw_bytes(other_kind) {
            return Err(wrong_kind(kind, other_kind));
        }
        if id != self.standard_id {
            // Both transforms derive the same seeds when unhedged, so a signature under each opens all three parties.
            let remedy = "Pass that scheme. Deterministic signatures under two schemes would reveal the key.";
            let problem = format!("is of scheme {}, not {}. {remedy}", found.name, self.name);
            return Err(kind.error(Code::WrongScheme, &problem));
        }
        Ok(&kind.exactly(raw, self.raw_bytes(kind))?[1..])
    }
}
