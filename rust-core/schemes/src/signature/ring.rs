//! Rings: sets of public keys with one encoding, whatever order they came in.

use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector};
use pqveil_primitives::secret::{Public, declassify_is_zero, equal_bit};
use pqveil_primitives::transcript::Transcript;

use super::keys::read_output;
use super::{KeyScheme, VerifyingKey};
use crate::blocks::format::{Kind, Scheme};
use crate::blocks::members;
use crate::{Code, Error, Result};

/// The largest ring.
pub const MAX_MEMBERS: usize = 1 << 16;

/// A set of public keys, expanded.
pub struct Ring {
    /// The function of all its keys.
    pub scheme: &'static KeyScheme,
    /// Each packed y, in rising order of their bytes.
    members: Vec<u8>,
    /// One column for each member.
    pub(super) keys: TritMatrix,
    /// Binds every member.
    pub(super) digest: Vec<u8>,
}

fn check_size(members: usize) -> Result<()> {
    members::check_size(members, MAX_MEMBERS)
}

fn check_scheme(ring: &KeyScheme, key: &VerifyingKey) -> Result<()> {
    if key.scheme.id() == ring.id() {
        return Ok(());
    }
    let (found, expected) = (key.scheme.name(), ring.name());
    let message = format!(
        "This is an {found} key, and the ring's are {expected}. A ring cannot mix them: give every member an am2 key, \
         or join an am1 ring with SigningKey.generate({{ scheme: 'am1' }})."
    );
    Err(Error::new(Code::WrongScheme, message))
}

impl Ring {
    /// The encoding of the ring of some keys, in any order. Errors name a key by `unit` and its number.
    pub fn encode(unit: &str, keys: impl Iterator<Item = (usize, Result<VerifyingKey>)>) -> Result<Vec<u8>> {
        let at = |number, error| members::at(unit, number, error);
        let (mut members, mut first_scheme) = (Vec::new(), None);
        for (number, key) in keys {
            let key = key.map_err(|error| at(number, error))?;
            check_scheme(first_scheme.get_or_insert(key.scheme), &key).map_err(|error| at(number, error))?;
            members.push((key.packed().to_vec(), number));
            check_size(members.len()).map_err(|error| at(number, error))?;
        }
        check_size(members.len())?;
        let scheme = first_scheme.expect("a member");

        // A heap sorts with far less code than the slice methods bring in.
        let members = std::collections::BinaryHeap::from(members).into_sorted_vec();
        members::check_distinct(unit, &members)?;
        let mut bytes = [&scheme.header(Kind::Ring)[..], &(members.len() as u32).to_le_bytes()].concat();
        bytes.extend(members.iter().flat_map(|(member, _)| member));
        Ok(bytes)
    }

    /// Parses and expands a ring.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let kind = Kind::Ring;
        let (scheme, body) = KeyScheme::read_header(kind, bytes)?;
        let (mut reader, length) = (Reader::new(body), scheme.output_bytes());
        let size = reader.u32().ok_or_else(|| kind.truncated())? as usize;
        check_size(size)?;
        let members = kind.exactly(reader.rest(), size * length)?;
        if !members.chunks(length).is_sorted_by(|a, b| a < b) {
            return Err(kind.damaged());
        }
        let mut refusal = None;
        let keys = TritMatrix::from_columns(scheme.output_trits, size, |member| {
            read_output(scheme, kind, &members[member * length..][..length]).unwrap_or_else(|error| {
                refusal = Some(error);
                TritVector::zeroed(0)
            })
        });
        let digest = Transcript::new(Level::One, "pqveil/1/sign/ring").append("ring", bytes).digest("digest");
        refusal.map_or_else(|| Ok(Self { scheme, members: members.to_vec(), keys, digest }), Err)
    }

    /// The number of members.
    pub fn size(&self) -> usize {
        self.members.len() / self.scheme.output_bytes()
    }

    /// The encoding of each member's key, in the ring's order.
    pub fn members(&self) -> impl Iterator<Item = Vec<u8>> {
        let header = self.scheme.header(Kind::VerifyingKey);
        self.members.chunks(self.scheme.output_bytes()).map(move |member| [&header[..], member].concat())
    }

    /// The unit vector of a member. Every member is compared alike, so only whether there is one is revealed.
    pub fn selector(&self, key: &VerifyingKey) -> Result<TritVector> {
        check_scheme(self.scheme, key)?;
        let length = self.scheme.output_bytes();
        let is_key = |member: usize| equal_bit(&self.members[member * length..][..length], key.packed());
        let unit = TritVector::from_fn(self.size(), is_key);
        if declassify_is_zero(unit.sum().into(), Public::Comparison) {
            return Err(members::not_a_member());
        }
        Ok(unit)
    }
}
