//! What holders request with, and verifiers check with.

use std::fmt;
use std::sync::Arc;

use pqveil_schemes::blocks::format::{self, Kind, Scheme as _};
use pqveil_schemes::credential::request::{self, Terms};
use pqveil_schemes::credential::{self as raw, Attribute, Params, showing};

use super::{Attributes, HolderSecret, PendingCredential, Policy, Schema};
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Code, Error, Result, SecretText};

/// What a holder sends to a verifier. Trust none of it until it has been verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Showing {
    /// The proof.
    pub token: Vec<u8>,
    /// The values that the policy discloses.
    pub disclosed: Attributes,
    /// The pseudonym or the rate tag, if the policy asks for one. The npm package writes it in hexadecimal.
    pub tag: Option<[u8; 32]>,
}

/// The public key of an issuer of credentials. Clones share one expansion.
#[derive(Clone)]
pub struct IssuerPublicKey {
    bytes: Arc<[u8]>,
    pub(super) expanded: Arc<raw::IssuerPublicKey>,
}

impl IssuerPublicKey {
    /// Reads what [`Self::as_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let expanded = raw::IssuerPublicKey::from_bytes(bytes)?;
        if expanded.params().is_balance {
            return Err(Error::new(
                Code::WrongScheme,
                "This key issues balances. Use it with the npm package.",
            ));
        }
        Ok(Self { bytes: bytes.into(), expanded: expanded.into() })
    }

    /// Reads what [`Self::to_text`] gave, or a `.pub` file of the `pqveil` command. It forgives spaces and quotes.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_bytes(&format::from_text::<Params>(Kind::IssuerPublicKey, text)?)
    }

    /// The published form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The published form, as one line of text.
    pub fn to_text(&self) -> String {
        SecretText::of::<Params>(Kind::IssuerPublicKey, &self.bytes).to_owned()
    }

    /// The SHA-256 of its bytes.
    pub fn id(&self) -> &[u8; 32] {
        &self.expanded.id
    }

    /// The issuer's name, which all of its keys share.
    pub fn name(&self) -> &str {
        self.expanded.name()
    }

    /// The attributes that it issues.
    pub fn schema(&self) -> Schema {
        Schema::of(self.expanded.schema())
    }

    /// Starts a credential on the `attributes` that the issuer has named, under a `context` that the issuer also gives.
    /// `secret` serves this issuer's name from now on.
    pub fn request(
        &self,
        secret: &mut HolderSecret,
        attributes: &Attributes,
        context: &[u8],
    ) -> Result<PendingCredential> {
        let values = attributes.encode(&self.attributes())?;
        let terms = Terms { values: &values, context: within_limit("context", context)? };
        let secret = secret.bind(self.name())?;
        let state = with_randomness(|seed| request::make(&self.expanded, secret, terms, seed))?;
        Ok(PendingCredential { key: self.clone(), state })
    }

    /// The holder id that a request claims. Only [`IssuerKey::issue`](super::IssuerKey::issue) verifies it.
    pub fn holder_id(&self, request: &[u8]) -> Result<[u8; 32]> {
        Ok(request::holder_id(&self.expanded, request)?.try_into().expect("an id of 32 bytes"))
    }

    /// Verifies a showing against the verifier's own `policy`. It does not know which tokens or tags have been seen before.
    ///
    /// Whatever the holder got wrong gives [`Error::InvalidToken`]. Any other error is about `policy` or `context`.
    pub fn verify(&self, showing: &Showing, policy: &Policy, context: &[u8]) -> Result<()> {
        let (attributes, context) = (self.attributes(), within_limit("context", context)?);
        let encoded = policy.encode(&attributes)?;
        let parsed = raw::Policy::from_bytes(self.expanded.schema(), &encoded)?;
        let disclosed =
            showing.disclosed.encode(&policy.disclosed(&attributes)).or(Err(Error::InvalidToken))?;
        let tag = showing.tag.as_slice().as_flattened();
        let showing = showing::Showing { token: &showing.token[..], disclosed: &disclosed, tag };
        showing::verify(&self.expanded, &parsed, showing, context).then_some(()).ok_or(Error::InvalidToken)
    }

    pub(super) fn attributes(&self) -> Vec<&Attribute> {
        self.expanded.schema().attributes.iter().collect()
    }
}

impl fmt::Debug for IssuerPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "IssuerPublicKey({:?}, {}, ", self.name(), self.expanded.params().name())?;
        self.id().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
