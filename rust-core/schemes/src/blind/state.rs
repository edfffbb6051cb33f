//! What a holder keeps, from its request until its showing.
//!
//! A pending credential and a credential are this one state under two kinds, so that neither can forget what the
//! other has done.

use pqveil_primitives::codec::{Reader, fields};
use pqveil_primitives::secret::{Secret, equal};

use super::holder::REQUEST_SEED_BYTES;
use super::{Construction, IssuerPublicKey, Purpose};
use crate::Result;
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};

/// How far a credential has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// It has no response yet.
    Requested = 0,
    /// It has its one response.
    Issued = 1,
    /// It is a traceable credential, tied to the one context that it was shown under.
    Shown = 2,
}

/// Set in the stage's byte if the credential was requested for Privacy Pass.
const PRIVACY_PASS_BIT: u8 = 0x80;

/// One credential's secrets and records.
pub struct HolderState {
    pub(super) purpose: Purpose,
    pub(super) seed: Secret<u8>,
    pub(super) message: Secret<u8>,
    pub(super) metadata: Vec<u8>,
    /// What the request carries.
    pub(super) blinded: Secret<u8>,
    /// What the response carried.
    pub(super) answer: Option<Secret<u8>>,
    pub(super) context_digest: Option<Vec<u8>>,
}

impl HolderState {
    /// How far it has come.
    pub fn stage(&self) -> Stage {
        match (&self.answer, &self.context_digest) {
            (None, _) => Stage::Requested,
            (Some(_), None) => Stage::Issued,
            (Some(_), Some(_)) => Stage::Shown,
        }
    }

    /// The message that is being signed.
    pub fn message(&self) -> &[u8] {
        &self.message
    }

    /// The metadata that it is signed with.
    pub fn metadata(&self) -> &[u8] {
        &self.metadata
    }

    /// What to file its draft under. Without the seed, nothing ties it to the request or to a token.
    pub fn draft_name(&self, key: &IssuerPublicKey) -> Vec<u8> {
        key.name.transcript("pqveil/2/blind/draft").append("seed", &self.seed).digest("name")
    }

    /// Whether `answer` is a salt and a preimage for this request.
    pub(super) fn is_answered_by(&self, key: &IssuerPublicKey, answer: &[u8]) -> bool {
        let (salt, preimage) = answer.split_at(key.params().salt_bytes());
        equal(
            &key.map.evaluate(preimage).value,
            &key.name.protocol.target(&key.name, &self.blinded, &self.metadata, salt),
        )
    }

    /// The request to send to the issuer.
    pub fn request(&self, key: &IssuerPublicKey) -> Vec<u8> {
        [&key.params().header(Kind::Request), key.name.hint(), &self.blinded].concat()
    }

    /// The stored form, as a [`Kind::PendingCredential`] or a [`Kind::Credential`].
    pub fn to_bytes(&self, key: &IssuerPublicKey, kind: Kind) -> Secret<u8> {
        let texts = [&self.message[..], &self.metadata];
        let texts =
            fields::join(&texts[..if key.params().construction == Construction::Shake { 2 } else { 1 }]);
        let fields: [&[u8]; 8] = [
            &key.params().header(kind),
            key.name.hint(),
            &self.seed,
            &self.blinded,
            &[self.stage() as u8 | if self.purpose == Purpose::PrivacyPass { PRIVACY_PASS_BIT } else { 0 }],
            self.answer.as_deref().unwrap_or_default(),
            self.context_digest.as_deref().unwrap_or_default(),
            &texts,
        ];
        seal(&key.name.digest, &fields)
    }

    /// Reads a stored form, and checks that its preimage is one.
    pub fn from_bytes(key: &IssuerPublicKey, kind: Kind, bytes: &[u8]) -> Result<Self> {
        let state = Self::from_own_bytes(key, kind, bytes)?;
        let is_valid = match &state.answer {
            Some(answer) => state.is_answered_by(key, answer),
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
        let blinded = Secret::copy_of(reader.take(params.blinded_bytes())?);
        let progress = reader.byte()?;
        let stage = progress & !PRIVACY_PASS_BIT;
        let purpose = if stage == progress { Purpose::General } else { Purpose::PrivacyPass };
        let mut field_from = |first: Stage, length| {
            if stage >= first as u8 { reader.take(length).map(Some) } else { Some(None) }
        };
        let answer = field_from(Stage::Issued, params.answer_bytes())?.map(Secret::copy_of);
        let context_digest = field_from(Stage::Shown, params.level().digest_bytes())?.map(<[u8]>::to_vec);
        let message = Secret::copy_of(reader.prefixed()?);
        let metadata =
            if params.construction == Construction::Shake { reader.prefixed()?.to_vec() } else { Vec::new() };
        Some((Self { purpose, seed, message, metadata, blinded, answer, context_digest }, stage))
    }
}
