//! The issuer.

use std::fmt;

use pqveil_primitives::secret::Secret;
use pqveil_schemes::blind::{self, Params, any_protocol};
use pqveil_schemes::blocks::format::{self, Kind};

use super::{IssuerPublicKey, Scheme};
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Result, SecretBytes, SecretText};

/// An issuer's secret key.
pub struct IssuerKey {
    bytes: Secret<u8>,
    expanded: blind::IssuerKey,
    public_key: IssuerPublicKey,
}

impl IssuerKey {
    /// Makes a key, which does not trace.
    pub fn generate(scheme: Scheme) -> Result<Self> {
        Self::from_bytes(&with_randomness(|seed| blind::IssuerKey::encode(scheme.name(), false, seed))?)
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let expanded = blind::IssuerKey::from_bytes(any_protocol, bytes)?;
        let public_key = IssuerPublicKey::from_bytes(expanded.public_key())?;
        Ok(Self { bytes: Secret::copy_of(bytes), expanded, public_key })
    }

    /// Reads what [`Self::to_text`] gave, or a `.key` file of the `pqveil` command. It forgives spaces and quotes.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_bytes(&format::from_text::<Params>(Kind::IssuerSecretKey, text)?)
    }

    /// The stored form.
    pub fn to_bytes(&self) -> SecretBytes {
        SecretBytes(Secret::copy_of(&self.bytes))
    }

    /// The stored form, as one line of text.
    pub fn to_text(&self) -> SecretText {
        SecretText::of::<Params>(Kind::IssuerSecretKey, &self.bytes)
    }

    /// What holders and verifiers need.
    pub fn public_key(&self) -> &IssuerPublicKey {
        &self.public_key
    }

    /// The response to a request. Each is worth one token, so decide first whether its sender may have one.
    pub fn issue(&self, request: &[u8]) -> Result<Vec<u8>> {
        self.issue_with_metadata(request, &[])
    }

    /// The same, bound to `metadata` that the holder and verifiers also give. Only the SHAKE256 schemes can bind any.
    pub fn issue_with_metadata(&self, request: &[u8], metadata: &[u8]) -> Result<Vec<u8>> {
        let metadata = within_limit("metadata", metadata)?;
        Ok(with_randomness(|seed| self.expanded.issue(request, metadata, seed))?.to_vec())
    }
}

impl fmt::Debug for IssuerKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("IssuerKey").field("public_key", &self.public_key).finish_non_exhaustive()
    }
}
