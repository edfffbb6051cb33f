//! What holders request with, and verifiers check with.

use std::fmt;
use std::sync::Arc;

use pqveil_schemes::blind::{self, Params, Purpose, Showing, TokenKind, any_protocol};
use pqveil_schemes::blocks::format::{self, Kind};

use super::{PendingCredential, Scheme};
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Error, Result, SecretText};

/// What a token is on.
#[derive(Clone, Copy)]
pub struct Signed<'a> {
    /// Hidden from the issuer, and seen by verifiers.
    pub message: &'a [u8],
    /// Seen by both. It must be empty, except in the SHAKE256 schemes.
    pub metadata: &'a [u8],
}

impl<'a> Signed<'a> {
    /// A message with no metadata.
    pub fn message(message: &'a [u8]) -> Self {
        Self { message, metadata: &[] }
    }

    fn checked(self) -> Result<blind::Signed<'a>> {
        let message = within_limit("message", self.message)?;
        Ok(blind::Signed { message, metadata: within_limit("metadata", self.metadata)? })
    }
}

impl fmt::Debug for Signed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Signed").field("metadata", &self.metadata).finish_non_exhaustive()
    }
}

/// An issuer's public key. Clones share one expansion.
#[derive(Clone)]
pub struct IssuerPublicKey {
    bytes: Arc<[u8]>,
    pub(crate) expanded: Arc<blind::IssuerPublicKey>,
}

impl IssuerPublicKey {
    /// Reads what [`Self::as_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let expanded = blind::IssuerPublicKey::from_bytes(any_protocol, bytes)?.into();
        Ok(Self { bytes: bytes.into(), expanded })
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
        self.expanded.id()
    }

    /// The scheme of everything that is issued under it.
    pub fn scheme(&self) -> Scheme {
        Scheme::of(self.expanded.params())
    }

    /// Whether showing a credential under two contexts names its holder.
    pub fn is_tracing(&self) -> bool {
        self.expanded.is_tracing()
    }

    /// Starts a credential. It refuses a key that [traces](Self::is_tracing).
    pub fn request(&self, signed: Signed) -> Result<PendingCredential> {
        if self.expanded.token_kind(Purpose::General) == TokenKind::Traceable {
            return Err(Error::invalid(
                "This is a tracing key: showing a credential twice, even from a restored copy, names its holder. \
                 Call request_traceable() to agree, or ask the issuer for a key that does not trace.",
            ));
        }
        self.start(Purpose::General, signed)
    }

    /// The same, for a holder who agrees to be named if the key traces and the credential is shown twice.
    pub fn request_traceable(&self, signed: Signed) -> Result<PendingCredential> {
        self.start(Purpose::General, signed)
    }

    /// Verifies a token, and gives its serial, which is the same under every context. It does not know what has been spent.
    ///
    /// Any bytes but a valid token give [`Error::InvalidToken`].
    pub fn verify(&self, token: &[u8], signed: Signed, context: &[u8]) -> Result<Vec<u8>> {
        self.serial(Purpose::General, signed, Showing { token, context: within_limit("context", context)? })
    }

    pub(crate) fn start(&self, purpose: Purpose, signed: Signed) -> Result<PendingCredential> {
        let signed = signed.checked()?;
        let state = with_randomness(|seed| blind::request(&self.expanded, purpose, signed, seed))?;
        Ok(PendingCredential::new(self, state))
    }

    pub(crate) fn serial(&self, purpose: Purpose, signed: Signed, showing: Showing) -> Result<Vec<u8>> {
        blind::serial(&self.expanded, purpose, signed.checked()?, showing)?.ok_or(Error::InvalidToken)
    }
}

impl fmt::Debug for IssuerPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "IssuerPublicKey({}, ", self.scheme())?;
        self.id().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
