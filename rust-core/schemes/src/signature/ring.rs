use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::fields::gf3::{TritMatrix, TritVector};
use pqveil_primitives::secret::{Public, declassify_is_zero, equal_bit};
use pqveil_primitives::transcript::Transcript;

use super::function::{OUTPUT_BYTES, OUTPUT_TRITS};
use super::{AM1, KeyScheme, VerifyingKey};
use crate::format::{Kind, Scheme};
use crate::{Code, Error, Result};

/// The largest ring.
pub const MAX_MEMBERS: usize = 1 << 16;

type Member = [u8; OUTPUT_BYTES];

/// A set of public keys, expanded.
pub struct Ring {
    /// In rising order of their bytes.
    members: Vec<Member>,
    /// One column for each member.
    pub(super) keys: TritMatrix,
    /// Binds every member.
    pub(super) digest: Vec<u8>,
}

fn check_size(members: usize) -> Result<()> {
    match members {
        0 => Err(Kind::Ring.error(Code::EmptyRing, "has no members. Give it at least one public key.")),
        1..=MAX_MEMBERS => Ok(()),
        _ => {
            Err(Kind::Ring
                .error(Code::TooLarge, "has more than 65,536 members, the limit. Use a smaller one."))
        }
    }
}

impl Ring {
    /// The encoding of the ring of some keys, in any order. Errors name a key by `unit` and its number.
    pub fn encode(unit: &str, keys: impl Iterator<Item = (usize, Result<VerifyingKey>)>) -> Result<Vec<u8>> {
        let at = |number: usize, error: Error| {
            Error::new(error.code, format!("At {unit} {number}: {}", error.message))
        };
        let mut members: Vec<(Member, usize)> = Vec::new();
        for (number, key) in keys {
            members.push((*key.map_err(|error| at(number, error))?.packed(), number));
            check_size(members.len()).map_err(|error| at(number, error))?;
        }
        check_size(members.len())?;

        // A heap sorts with far less code than the slice methods bring in.
        let members = std::collections::BinaryHeap::from(members).into_sorted_vec();
        let repeats =
            members.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[1].1, pair[0].1));
        if let Some((second, first)) = repeats.min() {
            let message = format!("This key repeats {unit} {first}. List each member once.");
            return Err(at(second, Error::new(Code::DuplicateMember, message)));
        }
        let mut bytes = [&AM1.header(Kind::Ring)[..], &(members.len() as u32).to_le_bytes()].concat();
        bytes.extend(members.iter().flat_map(|(member, _)| member));
        Ok(bytes)
    }

    /// Parses and expands a ring.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let kind = Kind::Ring;
        let mut reader = Reader::new(KeyScheme::read_header(kind, bytes)?.1);
        let size = reader.u32().ok_or_else(|| kind.truncated())? as usize;
        check_size(size)?;
        let members: &[Member] = kind.exactly(reader.rest(), size * OUTPUT_BYTES)?.as_chunks().0;
        if !members.is_sorted_by(|a, b| a < b) {
            return Err(kind.damaged());
        }
        let mut is_intact = true;
        let keys = TritMatrix::from_columns(OUTPUT_TRITS, size, |member| {
            TritVector::unpack(OUTPUT_TRITS, &members[member]).unwrap_or_else(|| {
                is_intact = false;
                TritVector::zeroed(0)
            })
        });
        let digest = Transcript::new(Level::One, "pqveil/1/sign/ring").append("ring", bytes).digest("digest");
        if is_intact { Ok(Self { members: members.to_vec(), keys, digest }) } else { Err(kind.damaged()) }
    }

    /// The number of members.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// The encoding of each member's key, in the ring's order.
    pub fn members(&self) -> impl Iterator<Item = Vec<u8>> {
        self.members.iter().map(|member| [&AM1.header(Kind::VerifyingKey)[..], member].concat())
    }

    /// The unit vector of a member. Every member is compared alike, so only whether there is one is revealed.
    pub fn selector(&self, key: &VerifyingKey) -> Result<TritVector> {
        let unit = TritVector::from_fn(self.size(), |member| equal_bit(&self.members[member], key.packed()));
        if declassify_is_zero(unit.sum().into(), Public::Comparison) {
            return Err(Error::new(
                Code::NotAMember,
                "The signer is not in the ring. Add its public key to the ring.",
            ));
        }
        Ok(unit)
    }
}
