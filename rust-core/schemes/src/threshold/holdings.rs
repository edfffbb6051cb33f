//! What a party stores: its share of the current epoch and, in the middle of a set-up or a refresh, of the next.

use pqveil_primitives::secret::Secret;

use super::Lakey;
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};
use crate::{Code, Result};

/// The entries of the master key, m in *LaKey*.
pub const DIMENSION: usize = 768;
/// The length of a component: two little-endian bytes for each entry, of which the low 12 bits count.
pub const COMPONENT_BYTES: usize = 2 * DIMENSION;
pub const SEED_BYTES: usize = 32;

/// The public name of an epoch: its master key's id, its number, and a tag that no other attempt at it shares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(pub [u8; Self::BYTES]);

impl Name {
    pub const BYTES: usize = 32 + 4 + 32;
    /// Before the set-up, which makes epoch 1.
    pub const NONE: Self = Self([0; Self::BYTES]);

    pub fn new(key_id: &[u8], number: u32, tag: &[u8]) -> Self {
        Self::read(&[key_id, &number.to_le_bytes(), tag].concat())
    }

    pub fn read(bytes: &[u8]) -> Self {
        Self(*bytes.first_chunk().expect("a whole name"))
    }

    pub fn key_id(&self) -> &[u8] {
        &self.0[..32]
    }

    pub fn number(&self) -> u32 {
        u32::from_le_bytes(*self.0[32..].first_chunk().expect("a whole name"))
    }
}

/// One party's share in one epoch: its name, and then a pair's seed and a component for each of the two pairs.
pub struct Epoch(pub Secret<u8>);

impl Epoch {
    const PAIR_BYTES: usize = SEED_BYTES + COMPONENT_BYTES;
    const BYTES: usize = Name::BYTES + 2 * Self::PAIR_BYTES;

    pub fn name(&self) -> Name {
        Name::read(&self.0)
    }

    pub fn seed(&self, pair: usize) -> &[u8] {
        &self.0[Name::BYTES + pair * Self::PAIR_BYTES..][..SEED_BYTES]
    }

    pub fn component(&self, pair: usize) -> &[u8] {
        &self.0[Name::BYTES + pair * Self::PAIR_BYTES + SEED_BYTES..][..COMPONENT_BYTES]
    }
}

/// A party's stored state.
pub struct Holdings {
    pub(super) party: u8,
    pub(super) current: Option<Epoch>,
    pub(super) pending: Option<Epoch>,
}

impl Holdings {
    /// Reads what this `party` stored, or starts empty if it has stored nothing.
    pub fn open(party: u8, stored: Option<&[u8]>) -> Result<Self> {
        let kind = Kind::ThresholdShare;
        let Some(bytes) = stored else { return Ok(Self { party, current: None, pending: None }) };
        let (&[owner, flags], rest) =
            Lakey.expect_header(kind, bytes)?.split_first_chunk().ok_or_else(|| kind.truncated())?;
        if flags > 3 {
            return Err(kind.damaged());
        }
        let mut epochs = kind
            .exactly(rest, flags.count_ones() as usize * Epoch::BYTES + CHECKSUM_BYTES)?
            .chunks_exact(Epoch::BYTES);
        kind.check_seal(&[], bytes)?;
        if owner != party {
            return Err(kind.error(
                Code::WrongKey,
                &format!("is party {owner}'s, not party {party}'s. Give each party its own store."),
            ));
        }
        let [current, pending] = [1, 2].map(|flag| {
            (flags & flag != 0).then(|| Epoch(Secret::copy_of(epochs.next().expect("a checked length"))))
        });
        Ok(Self { party, current, pending })
    }

    pub(super) fn encode(party: u8, current: Option<&Epoch>, pending: Option<&Epoch>) -> Secret<u8> {
        let flags = u8::from(current.is_some()) | u8::from(pending.is_some()) << 1;
        let [current, pending] = [current, pending].map(|epoch| epoch.map_or(&[][..], |epoch| &epoch.0));
        seal(&[], &[&Lakey.header(Kind::ThresholdShare), &[party, flags], current, pending])
    }

    /// The master key's id and the current epoch's number, once there is one.
    pub fn status(&self) -> Option<(Vec<u8>, u32)> {
        self.current.as_ref().map(Epoch::name).map(|name| (name.key_id().to_vec(), name.number()))
    }
}
