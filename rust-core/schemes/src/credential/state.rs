//! What a holder keeps: a credential or a balance, with its issuer's answer or still waiting for it.

use pqveil_primitives::codec::{Reader, fields};
use pqveil_primitives::secret::{Secret, equal};
use pqveil_proofs::gadgets::keyed_hash::KEY_BYTES;

use super::balance::PURSE_BYTES;
use super::params::{MAP, TARGET_BYTES};
use super::{IssuerPublicKey, Policy};
use crate::blocks::format::{CHECKSUM_BYTES, Kind, Scheme, seal};
use crate::{Code, Result};

/// One credential's secrets. Every stage of it is safe to copy, since showings reveal nothing of the answer.
pub struct HolderState {
    /// The secret k.
    pub(super) secret: Secret<u8>,
    /// A balance's serial and amount. A credential has none.
    pub(super) purse: Secret<u8>,
    /// The attributes' values, one after another.
    pub values: Secret<u8>,
    /// While it is pending, the request or the spend to send. Afterwards, the issuer's preimage s.
    pub(super) last: Secret<u8>,
    is_pending: bool,
}

impl HolderState {
    /// A state that waits for an answer, and has no message yet.
    pub(super) fn pending(secret: &[u8], purse: &[u8], values: &[u8]) -> Self {
        let [secret, purse, values, last] = [secret, purse, values, &[]].map(Secret::copy_of);
        Self { secret, purse, values, last, is_pending: true }
    }

    /// What a pending state sends to the issuer.
    pub fn message(&self) -> &[u8] {
        if self.is_pending { &self.last } else { &[] }
    }

    /// The hash that the issuer inverts.
    pub(super) fn target(&self, key: &IssuerPublicKey) -> Result<Secret<u8>> {
        let argument = Secret::concat(&[&self.purse, &key.schema().pack(&self.values)?]);
        Ok(Secret::copy_of(&key.description.target.hash(&self.secret, &argument)[..TARGET_BYTES]))
    }

    fn is_answered_by(&self, key: &IssuerPublicKey, preimage: &[u8]) -> Result<bool> {
        Ok(preimage.len() == MAP.preimage_bytes()
            && equal(&key.map.evaluate(preimage).value, &self.target(key)?))
    }

    /// Checks the issuer's response. Only after this check are showings zero-knowledge under any key.
    pub fn finalize(self, key: &IssuerPublicKey, response: &[u8]) -> Result<Self> {
        let kind = Kind::Response;
        let preimage = kind.exactly(key.params().expect_header(kind, response)?, MAP.preimage_bytes())?;
        if self.is_answered_by(key, preimage)? {
            return Ok(Self { last: Secret::copy_of(preimage), is_pending: false, ..self });
        }
        Err(kind.error(Code::InvalidResponse, "does not answer this request. Check which one it is for."))
    }

    /// The position of the first attribute that does not meet a `policy`.
    pub fn first_unmet(&self, policy: &Policy) -> Option<usize> {
        policy.first_unmet(&self.values)
    }

    /// The stored form, as a [`Kind::PendingCredential`] or a [`Kind::Credential`].
    pub fn to_bytes(&self, key: &IssuerPublicKey) -> Secret<u8> {
        let preamble = key.preamble(kind(self.is_pending));
        seal(&key.id, &[&preamble, &self.secret, &self.purse, &self.values, &fields::join(&[&self.last])])
    }

    /// Reads a stored form, and checks that its preimage is one.
    pub fn from_bytes(key: &IssuerPublicKey, is_pending: bool, bytes: &[u8]) -> Result<Self> {
        let state = Self::from_own_bytes(key, is_pending, bytes)?;
        let is_valid = if is_pending {
            state.target(key).is_ok()
        } else {
            matches!(state.is_answered_by(key, &state.last), Ok(true))
        };
        if is_valid { Ok(state) } else { Err(kind(is_pending).damaged()) }
    }

    /// Reads a stored form that has been through [`Self::from_bytes`] or has never left the library.
    pub fn from_own_bytes(key: &IssuerPublicKey, is_pending: bool, bytes: &[u8]) -> Result<Self> {
        let kind = kind(is_pending);
        let mut reader = Reader::new(key.expect_own(kind, bytes)?);
        let purse_bytes = if key.params().is_balance { PURSE_BYTES } else { 0 };
        let mut read = || {
            let mut field = |length| reader.take(length).map(Secret::copy_of);
            let (secret, purse) = (field(KEY_BYTES)?, field(purse_bytes)?);
            let values = field(key.schema().values_bytes())?;
            Some(Self { secret, purse, values, last: Secret::copy_of(reader.prefixed()?), is_pending })
        };
        let state = read().ok_or_else(|| kind.truncated())?;
        kind.exactly(reader.rest(), CHECKSUM_BYTES)?;
        kind.check_seal(&key.id, bytes).map(|()| state)
    }
}

fn kind(is_pending: bool) -> Kind {
    if is_pending { Kind::PendingCredential } else { Kind::Credential }
}
