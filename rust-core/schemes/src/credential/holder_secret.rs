//! The secret behind a holder's id and tags.

use pqveil_primitives::Level;
use pqveil_primitives::codec::{Reader, fields};
use pqveil_primitives::secret::Secret;
use pqveil_primitives::transcript::Transcript;
use pqveil_proofs::gadgets::keyed_hash::KEY_BYTES;

use super::SEED_BYTES;
use super::public_key::read_name;
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};
use crate::{Code, Result};

/// The one scheme of holders' secrets, which serve every scheme of credentials.
pub struct HolderScheme;

impl Scheme for HolderScheme {
    const ALL: &'static [&'static Self] = &[&Self];

    fn id(&self) -> u8 {
        123
    }

    fn name(&self) -> &'static str {
        "credential"
    }
}

/// A seed, and the name of the one issuer that it serves.
pub struct HolderSecret<'a> {
    seed: &'a [u8],
    /// Empty until its first request.
    pub issuer: &'a str,
}

impl<'a> HolderSecret<'a> {
    /// A secret that serves no issuer yet.
    pub fn new(seed: &'a [u8; SEED_BYTES]) -> Self {
        Self { seed, issuer: "" }
    }

    /// Parses a secret.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self> {
        let kind = Kind::HolderSecret;
        let mut reader = Reader::new(HolderScheme.expect_header(kind, bytes)?);
        let (seed, issuer) =
            reader.take(SEED_BYTES).zip(reader.prefixed()).ok_or_else(|| kind.truncated())?;
        kind.exactly(reader.rest(), CHECKSUM_BYTES)?;
        kind.check_seal(&[], bytes)?;
        let issuer = if issuer.is_empty() { "" } else { read_name(issuer).map_err(|_| kind.damaged())? };
        Ok(Self { seed, issuer })
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Secret<u8> {
        seal(
            &[],
            &[&HolderScheme.header(Kind::HolderSecret), self.seed, &fields::join(&[self.issuer.as_bytes()])],
        )
    }

    /// The same secret, tied to the issuer with this `name`, unless it serves another.
    pub fn serving(self, name: &'a str) -> Result<Self> {
        if self.issuer.is_empty() || self.issuer == name {
            return Ok(Self { issuer: read_name(name.as_bytes())?, ..self });
        }
        let problem =
            format!("serves the issuer \"{}\", not \"{name}\". Make one for each issuer.", self.issuer);
        Err(Kind::HolderSecret.error(Code::WrongKey, &problem))
    }

    /// The secret k. It depends on the name, so a copy from before the first request cannot link two issuers' tags.
    pub(super) fn key(&self) -> Secret<u8> {
        let mut transcript = Transcript::new(Level::One, "pqveil/1/credential/holder");
        transcript.append("seed", self.seed).append("issuer", self.issuer.as_bytes());
        transcript.output("k").secret(KEY_BYTES)
    }
}
