//! The issuer.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use pqveil_primitives::secret::Secret;
use pqveil_schemes::blocks::format::{self, Kind, Scheme as _};
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::{self as raw, Params};

use super::{Attributes, IssuerPublicKey, Schema, label};
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Result, SecretBytes, SecretText};

const MAX_NAME_BYTES: usize = 255;

/// A scheme of credentials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// The default.
    #[default]
    UovFast,
    /// Shorter and slower showings.
    UovBalanced,
}

impl Scheme {
    /// Its name in the npm package.
    pub fn name(self) -> &'static str {
        match self {
            Self::UovFast => "uov-fast",
            Self::UovBalanced => "uov-balanced",
        }
    }
}

/// The secret key of an issuer of credentials.
pub struct IssuerKey {
    bytes: Secret<u8>,
    /// It holds a sponge, which threads cannot share. Only signing takes the lock, and signing changes nothing.
    expanded: Mutex<raw::IssuerKey>,
    public_key: IssuerPublicKey,
}

impl IssuerKey {
    /// Makes a key. `name` is the issuer's host name: keys that share it give a holder the same id and tags.
    pub fn generate(scheme: Scheme, name: &str, schema: &Schema) -> Result<Self> {
        label("An issuer's name", name, MAX_NAME_BYTES)?;
        let (params, schema) = (Params::named(scheme.name())?, schema.encode()?);
        Self::from_bytes(&with_randomness(|seed| raw::IssuerKey::encode(params, name, &schema, seed))?)
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let expanded = raw::IssuerKey::from_bytes(bytes)?;
        let public_key = IssuerPublicKey::from_bytes(expanded.public_key())?;
        Ok(Self { bytes: Secret::copy_of(bytes), expanded: expanded.into(), public_key })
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

    /// Answers a request that proves these `attributes`, `holder_id` and `context`, and refuses any other.
    ///
    /// Take `holder_id` from your records of the person: each new id that you accept has new pseudonyms and limits.
    pub fn issue(
        &self,
        request: &[u8],
        attributes: &Attributes,
        holder_id: &[u8; 32],
        context: &[u8],
    ) -> Result<Vec<u8>> {
        let values = attributes.encode(&self.public_key.attributes())?;
        let terms = Terms { values: &values, context: within_limit("context", context)? };
        let target = request::verify(&self.public_key.expanded, request, terms, holder_id)?;
        Ok(self.expanded.lock().unwrap_or_else(PoisonError::into_inner).answer(target)?.to_vec())
    }
}

impl fmt::Debug for IssuerKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("IssuerKey").field("public_key", &self.public_key).finish_non_exhaustive()
    }
}
