//! What a party stores: its share of the current epoch and, while a new one is being made, of that.

use pqveil_primitives::codec::Reader;
use pqveil_primitives::secret::Secret;

use super::Lakey;
use super::epoch::{ByIndex, COMPONENT_BYTES, DIGEST_BYTES, Epoch, Name, SEED_BYTES};
use super::members::{Member, Members, SERVING};
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};
use crate::{Code, Result};

const KIND: Kind = Kind::ThresholdShare;

/// A party's stored state.
pub struct Holdings {
    pub(super) party: u8,
    /// The epoch that all members have acknowledged.
    pub current: Option<Epoch>,
    /// An epoch that this party has acknowledged, and others may not have.
    pub pending: Option<Epoch>,
    /// The certificates that changes have named, oldest first, even if those changes failed. None may get another index.
    pub(super) served: Vec<Member>,
}

/// The other members, in the order in which an epoch has their seeds and components.
fn others(party: u8, members: &Members) -> impl Iterator<Item = u8> {
    members.indices().except(party).each()
}

fn read_epoch(reader: &mut Reader, party: u8, is_format_1: bool) -> Result<Epoch> {
    let short = || KIND.truncated();
    let name = Name(*reader.array().ok_or_else(short)?);
    let (mut members, mut digest) = (Members::unnamed(SERVING as u8), None);
    if !is_format_1 {
        let list = Member::read_list(reader).ok_or_else(short)?;
        members = Members::checked(list).ok_or_else(|| KIND.damaged())?;
        digest = match reader.byte().ok_or_else(short)? {
            0 if members.list().len() == SERVING => None,
            1 => Some(Secret::copy_of(reader.take(DIGEST_BYTES).ok_or_else(short)?)),
            _ => return Err(KIND.damaged()),
        };
    }
    if !members.list().iter().any(|member| member.index == party) {
        return Err(KIND.damaged());
    }
    // Format 1 has the previous party's seed with the component that the next party lacks, and then the reverse.
    let layout: Vec<[u8; 2]> = if is_format_1 {
        let (previous, next) = ((party + 2) % 3, (party + 1) % 3);
        vec![[previous, next], [next, previous]]
    } else {
        others(party, &members).map(|other| [other; 2]).collect()
    };
    let mut epoch = Epoch { name, members, digest, seeds: ByIndex::zeroed(), components: ByIndex::zeroed() };
    for [peer, component] in layout {
        epoch.seeds.get_mut(peer).copy_from_slice(reader.take(SEED_BYTES).ok_or_else(short)?);
        epoch.components.get_mut(component).copy_from_slice(reader.take(COMPONENT_BYTES).ok_or_else(short)?);
    }
    Ok(epoch)
}

fn write_epoch(party: u8, epoch: &Epoch) -> Secret<u8> {
    let (members, has_digest) = (epoch.members.encode(), [u8::from(epoch.has_digest())]);
    let mut parts = vec![&epoch.name.0[..], &members, &has_digest, epoch.digest.as_deref().unwrap_or(&[])];
    for other in others(party, &epoch.members) {
        parts.extend([epoch.seeds.get(other), epoch.components.get(other)]);
    }
    Secret::concat(&parts)
}

impl Holdings {
    /// Reads what this `party` stored, in either format, or starts empty if it has stored nothing.
    pub fn open(party: u8, stored: Option<&[u8]>) -> Result<Self> {
        let mut holdings = Self { party, current: None, pending: None, served: Vec::new() };
        let Some(bytes) = stored else { return Ok(holdings) };
        let (format, body) = Lakey::read_header(KIND, bytes)?;
        let is_format_1 = *format == Lakey::FIRST;
        let mut reader = Reader::new(body);
        let &[owner, flags] = reader.array().ok_or_else(|| KIND.truncated())?;
        if flags > 3 {
            return Err(KIND.damaged());
        }
        for (flag, epoch) in [(1, &mut holdings.current), (2, &mut holdings.pending)] {
            if flags & flag != 0 {
                *epoch = Some(read_epoch(&mut reader, owner, is_format_1)?);
            }
        }
        if !is_format_1 {
            holdings.served = Member::read_list(&mut reader).ok_or_else(|| KIND.truncated())?;
        }
        KIND.exactly(reader.rest(), CHECKSUM_BYTES)?;
        KIND.check_seal(&[], bytes)?;
        if owner != party {
            return Err(KIND.error(
                Code::WrongKey,
                &format!("is party {owner}'s, not party {party}'s. Give each party its own store."),
            ));
        }
        Ok(holdings)
    }

    pub(super) fn encode(&self) -> Secret<u8> {
        let flags = u8::from(self.current.is_some()) | u8::from(self.pending.is_some()) << 1;
        let [current, pending] = [&self.current, &self.pending]
            .map(|epoch| epoch.as_ref().map_or(Secret::zeroed(0), |epoch| write_epoch(self.party, epoch)));
        let served = Member::write_list(&self.served);
        seal(&[], &[&Lakey::NEWEST.header(KIND), &[self.party, flags], &current, &pending, &served])
    }

    /// The newest first.
    pub(super) fn epochs(&self) -> impl Iterator<Item = &Epoch> {
        self.pending.iter().chain(&self.current)
    }

    pub(super) fn epoch(&self, name: Name) -> Option<&Epoch> {
        self.epochs().find(|epoch| epoch.name == name)
    }

    /// Those of the current epoch and of the newest, which may be the same.
    pub(super) fn names(&self) -> [Name; 2] {
        [self.current.as_ref(), self.epochs().next()]
            .map(|epoch| epoch.map_or(Name::NONE, |epoch| epoch.name))
    }

    /// Makes the `chosen` epoch current and drops the other, in memory. Says whether there was another.
    pub(super) fn keep_only(&mut self, chosen: Name) -> bool {
        let Some(pending) = self.pending.take() else { return false };
        if pending.name == chosen {
            self.current = Some(pending);
        }
        true
    }

    /// Adds to [`Self::served`], which forgets its oldest past 255.
    pub(super) fn remember(&mut self, members: &Members) {
        for member in members.list().iter().filter(|member| member.fingerprint().is_some()) {
            self.served.retain(|known| known != member);
            self.served.push(*member);
        }
        self.served.drain(..self.served.len().saturating_sub(u8::MAX.into()));
    }
}
