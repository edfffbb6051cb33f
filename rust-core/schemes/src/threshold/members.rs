//! Lists of parties. A party's index says which component it lacks, so whoever is served under two has the master key.

use pqveil_primitives::codec::Reader;

use crate::{Code, Error, Result};

/// Indices are below this.
pub const MAX_PARTIES: usize = 7;
/// How many parties derive a user's key, and the fewest that may hold a master key.
pub const SERVING: usize = 3;

/// The fingerprint of a party that has no certificate. The application's links alone say who that is.
const UNNAMED: [u8; 32] = [0; 32];

/// A party's index, and the fingerprint of its certificate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Member {
    /// The number of the component that it lacks.
    pub index: u8,
    fingerprint: [u8; 32],
}

impl Member {
    /// Its certificate's fingerprint, if it has one.
    pub fn fingerprint(&self) -> Option<&[u8; 32]> {
        (self.fingerprint != UNNAMED).then_some(&self.fingerprint)
    }

    /// Whether the two have one certificate under two indices.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.fingerprint().is_some() && self.fingerprint == other.fingerprint && self.index != other.index
    }

    /// A count, and that many members.
    pub(super) fn read_list(reader: &mut Reader) -> Option<Vec<Self>> {
        (0..reader.byte()?)
            .map(|_| Some(Self { index: reader.byte()?, fingerprint: *reader.array()? }))
            .collect()
    }

    pub(super) fn write_list(list: &[Self]) -> Vec<u8> {
        let mut bytes = vec![list.len() as u8];
        for member in list {
            bytes.push(member.index);
            bytes.extend(member.fingerprint);
        }
        bytes
    }
}

/// A set of indices, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Indices(pub u8);

impl Indices {
    pub(super) fn has(self, index: u8) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(super) fn except(self, index: u8) -> Self {
        self.without(Self(1 << index))
    }

    pub(super) fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn lowest(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    /// In rising order.
    pub(super) fn each(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..MAX_PARTIES as u8).filter(move |&index| self.has(index))
    }
}

/// Three to seven members by rising index, of which no two have one certificate.
#[derive(Clone, PartialEq, Eq)]
pub struct Members(Vec<Member>);

impl Members {
    /// Parties 0 to `count` − 1, with no certificates.
    pub fn unnamed(count: u8) -> Self {
        Self((0..count).map(|index| Member { index, fingerprint: UNNAMED }).collect())
    }

    /// Reads a count, and then each member's index and fingerprint.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let list = Member::read_list(&mut reader).filter(|_| reader.rest().is_empty());
        list.and_then(Self::checked).ok_or_else(|| {
            Error::new(Code::InvalidArgument, "A list of members has three to seven, all different.")
        })
    }

    pub(super) fn checked(list: Vec<Member>) -> Option<Self> {
        let is_valid = list.len() >= SERVING
            && list.is_sorted_by(|a, b| a.index < b.index)
            && list
                .iter()
                .all(|a| usize::from(a.index) < MAX_PARTIES && !list.iter().any(|b| a.clashes_with(b)));
        is_valid.then_some(Self(list))
    }

    /// By rising index.
    pub fn list(&self) -> &[Member] {
        &self.0
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        Member::write_list(&self.0)
    }

    pub(super) fn indices(&self) -> Indices {
        Indices(self.0.iter().fold(0, |bits, member| bits | 1 << member.index))
    }

    pub(super) fn has_certificates(&self) -> bool {
        self.0.iter().any(|member| member.fingerprint().is_some())
    }

    /// Whether `claimed` is on this list: under its index, and with the certificate if one is recorded there.
    pub(super) fn admits(&self, claimed: &Member) -> bool {
        self.0.iter().any(|own| own.index == claimed.index && (own.fingerprint().is_none() || own == claimed))
    }
}

pub fn wrong_membership(problem: impl Into<String>) -> Error {
    Error::new(Code::WrongMembership, problem)
}
