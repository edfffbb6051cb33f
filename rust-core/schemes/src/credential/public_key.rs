//! An issuer's public key: its name, its schema and its map.

use pqveil_primitives::Level;
use pqveil_primitives::codec::Reader;
use pqveil_primitives::fields::Gf128;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::constraints::Statement;
use pqveil_proofs::gadgets::keyed_hash::{Layout, Separator};
use pqveil_proofs::vole;

use super::balance::PURSE_BYTES;
use super::params::MAP;
use super::schema::name_within;
use super::{Params, SEED_BYTES, Schema, separator};
use crate::blocks::format::{KEY_HINT_BYTES, Kind, Scheme, key_id};
use crate::blocks::trapdoor::PublicMap;
use crate::{Code, Error, Result};

/// The longest name of an issuer.
const MAX_NAME_BYTES: usize = 255;

/// Checks an issuer's name.
pub(super) fn read_name(name: &[u8]) -> Result<&str> {
    name_within(name, MAX_NAME_BYTES).ok_or_else(|| {
        Error::new(
            Code::InvalidArgument,
            "An issuer's name has 1 to 255 bytes, and no byte order mark. Use its host name.",
        )
    })
}

/// What both of an issuer's keys begin with.
pub(super) struct Description {
    pub params: &'static Params,
    pub name: String,
    pub schema: Schema,
    /// Separates its targets.
    pub target: Separator,
}

impl Description {
    /// Reads the start of a key, and gives the `length` bytes that follow.
    pub fn read(kind: Kind, bytes: &[u8], length: usize) -> Result<(Self, &[u8])> {
        let (params, body) = Params::read_header(kind, bytes)?;
        let mut reader = Reader::new(body);
        let (name, encoded) = reader.prefixed().zip(reader.prefixed()).ok_or_else(|| kind.truncated())?;
        let rest = kind.exactly(reader.rest(), length)?;
        let narrow = Layout::Narrow.argument_bytes();
        let room = if params.is_balance { narrow - PURSE_BYTES } else { Layout::Wide.argument_bytes() };
        let schema = Schema::from_bytes(encoded, room)?;
        let (layout, label) = match schema.bits() {
            _ if params.is_balance => (Layout::Narrow, b"pqveilB1"),
            bits if bits <= 8 * narrow => (Layout::Narrow, b"pqveilA1"),
            _ => (Layout::Wide, b"pqveilW1"),
        };
        let name = read_name(name).map_err(|_| kind.damaged())?.into();
        Ok((Self { params, name, schema, target: separator(layout, label, &[encoded]) }, rest))
    }
}

/// An issuer's public key, expanded.
pub struct IssuerPublicKey {
    pub(super) description: Description,
    pub(super) map: PublicMap,
    /// The SHA-256 of its encoding, which every transcript binds.
    pub id: [u8; 32],
}

impl IssuerPublicKey {
    /// Parses and expands a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (description, map) = Description::read(Kind::IssuerPublicKey, bytes, MAP.public_key_bytes())?;
        Ok(Self { description, map: PublicMap::expand(&MAP, map), id: key_id(bytes) })
    }

    /// The scheme.
    pub fn params(&self) -> &'static Params {
        self.description.params
    }

    /// The issuer's name, which its keys share.
    pub fn name(&self) -> &str {
        &self.description.name
    }

    /// The attributes of its credentials.
    pub fn schema(&self) -> &Schema {
        &self.description.schema
    }

    /// Whether they take the wide layout.
    pub fn is_wide(&self) -> bool {
        self.description.target.layout == Layout::Wide
    }

    /// Refuses a key of balances where one of credentials belongs, and the reverse.
    pub fn expect_balance(&self, is_balance: bool) -> Result<()> {
        let message = match (is_balance, self.params().is_balance) {
            (false, true) => "This key issues balances. Use BalanceKey or BalancePublicKey.",
            (true, false) => "This key issues credentials. Use IssuerKey or IssuerPublicKey.",
            _ => return Ok(()),
        };
        Err(Error::new(Code::WrongScheme, message))
    }

    /// The header of a `kind` that is made for this key, and the start of the key's id.
    pub(super) fn preamble(&self, kind: Kind) -> Vec<u8> {
        [&self.params().header(kind), &self.id[..KEY_HINT_BYTES]].concat()
    }

    /// Reads that preamble, and gives what follows.
    pub(super) fn expect_own<'a>(&self, kind: Kind, bytes: &'a [u8]) -> Result<&'a [u8]> {
        self.params().expect_own(kind, &self.id, bytes)
    }

    /// The start of a proof's transcript. `public` is every public value of its statement.
    fn transcript(&self, kind: Kind, public: &[(&'static str, &[u8])]) -> Transcript {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/credential/proof");
        transcript.append("key", &self.id).append("header", &self.params().header(kind));
        public.iter().for_each(|(label, value)| _ = transcript.append(label, value));
        transcript
    }

    pub(super) fn prove(&self, claim: &Claim, randomness: &[u8; SEED_BYTES]) -> Result<Vec<u8>> {
        vole::prove(
            self.params().tree,
            self.transcript(claim.kind, claim.public),
            claim.statement,
            randomness,
        )
        .map_err(|_| {
            Error::new(Code::Unsatisfied, "The credential does not meet the policy, so there is no proof.")
        })
    }

    #[must_use]
    pub(super) fn verify(&self, claim: &Claim, proof: &[u8]) -> bool {
        vole::verify(self.params().tree, self.transcript(claim.kind, claim.public), claim.statement, proof)
    }
}

/// A statement, with what its transcript binds beside the key.
pub(super) struct Claim<'a> {
    pub kind: Kind,
    /// Every public value of the statement, by its label.
    pub public: &'a [(&'static str, &'a [u8])],
    pub statement: &'a dyn Statement<Gf128>,
}
