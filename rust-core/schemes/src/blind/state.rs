//! What a holder keeps, from its request until its showing.
//!
//! A pending credential and a credential are this one state under two kinds, so that neither can forget what the
//! other has done.

use pqveil_primitives::codec::Reader;
use pqveil_primitives::secret::{Secret, equal};

use super::IssuerPublicKey;
use super::holder::REQUEST_SEED_BYTES;
use crate::Result;
use crate::format::{CHECKSUM_BYTES, Kind, Scheme, seal};

/// How far a credential has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// It has no response yet.
    Requested = 0,
    /// It has its one response.
    Issued = 1,
    /// It is tied to the one context that it was shown under.
    Shown = 2,
}

/// One credential's secrets and records.
pub struct HolderState {
    pub(super) seed: Secret<u8>,
    pub(super) message: Secret<u8>,
    /// t, packed.
    pub(super) target: Secret<u8>,
    /// s, packed.
    pub(super) preimage: Option<Secret<u8>>,
    pub(super) context_digest: Option<Vec<u8>>,
}

impl HolderState {
    /// How far it has come.
    pub fn stage(&self) -> Stage {
        match (&self.preimage, &self.context_digest) {
            (None, _) => Stage::Requested,
            (Some(_), None) => Stage::Issued,
            (Some(_), Some(_)) => Stage::Shown,
        }
    }

    /// The message that is being signed.
    pub fn message(&self) -> &[u8] {
        &self.message
    }

    /// The request to send to the issuer.
    pub fn request(&self, key: &IssuerPublicKey) -> Vec<u8> {
        [&key.params().header(Kind::Request), key.name.hint(), &self.target].concat()
    }

    /// The stored form, as a [`Kind::PendingCredential`] or a [`Kind::Credential`].
    pub fn to_bytes(&self, key: &IssuerPublicKey, kind: Kind) -> Secret<u8> {
        let message_length = u32::try_from(self.message.len()).expect("a message below 4 GiB");
        let fields: [&[u8]; 9] = [
            &key.params().header(kind),
            key.name.hint(),
            &self.seed,
            &self.target,
            &[self.stage() as u8],
            self.preimage.as_deref().unwrap_or_default(),
            self.context_digest.as_deref().unwrap_or_default(),
            &message_length.to_le_bytes(),
            &self.message,
        ];
        seal(&key.name.digest, &fields)
    }

    /// Reads a stored form, and checks that its preimage is one.
    pub fn from_bytes(key: &IssuerPublicKey, kind: Kind, bytes: &[u8]) -> Result<Self> {
        let state = Self::from_own_bytes(key, kind, bytes)?;
        let is_valid = match &state.preimage {
            Some(preimage) => equal(&key.map.evaluate(preimage).value, &state.target),
            None => kind == Kind::PendingCredential,
        };
        if is_valid { Ok(state) } else { Err(kind.damaged()) }
    }

    /// Reads a stored form that has been through [`Self::from_bytes`] or has never left the library.
    pub fn from_own_bytes(key: &IssuerPublicKey, kind: Kind, bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(key.name.expect_own(kind, bytes)?);
        let (state, stage) = Self::read_fields(key, &mut reader).ok_or_else(|| kind.truncated())?;
        kind.exactly(reader.rest(), CHECKSUM_BYTES)?;
        kind.check_seal(&key.name.digest, bytes)?;
        if stage == state.stage() as u8 { Ok(state) } else { Err(kind.damaged()) }
    }

    fn read_fields(key: &IssuerPublicKey, reader: &mut Reader) -> Option<(Self, u8)> {
        let params = key.params();
        let seed = Secret::copy_of(reader.take(REQUEST_SEED_BYTES)?);
        let target = Secret::copy_of(reader.take(params.mayo.target_bytes())?);
        let stage = reader.byte()?;
        let mut field_from = |first: Stage, length| {
            if stage >= first as u8 { reader.take(length).map(Some) } else { Some(None) }
        };
        let preimage = field_from(Stage::Issued, params.mayo.preimage_bytes())?.map(Secret::copy_of);
        let context_digest = field_from(Stage::Shown, params.level().digest_bytes())?.map(<[u8]>::to_vec);
        let message = Secret::copy_of(reader.prefixed()?);
        Some((Self { seed, message, target, preimage, context_digest }, stage))
    }
}
