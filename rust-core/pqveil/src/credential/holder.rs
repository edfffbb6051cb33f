//! The holder.

use std::fmt;

use pqveil_primitives::secret::Secret;
use pqveil_schemes::blocks::format::{self, Kind};
use pqveil_schemes::credential::{self as raw, HolderScheme, HolderState, showing};

use super::{Attributes, IssuerPublicKey, Policy, Showing, attribute_error};
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Code, Error, Result, SecretBytes, SecretText};

/// The secret behind a holder's id and tags. It serves one issuer, and is kept for all of that issuer's credentials.
#[derive(Debug)]
pub struct HolderSecret(SecretBytes);

impl HolderSecret {
    /// Makes one that serves no issuer yet.
    pub fn generate() -> Result<Self> {
        with_randomness(|seed| Ok(Self(SecretBytes(raw::HolderSecret::new(seed).to_bytes()))))
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(SecretBytes(raw::HolderSecret::from_bytes(bytes)?.to_bytes())))
    }

    /// Reads what [`Self::to_text`] gave.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_bytes(&format::from_text::<HolderScheme>(Kind::HolderSecret, text)?)
    }

    /// The stored form.
    pub fn to_bytes(&self) -> SecretBytes {
        SecretBytes(Secret::copy_of(&self.0))
    }

    /// The stored form, as one line of text.
    pub fn to_text(&self) -> SecretText {
        SecretText::of::<HolderScheme>(Kind::HolderSecret, &self.0)
    }

    /// Ties it to the issuer with this `name`, unless it serves another.
    pub(super) fn bind(&mut self, name: &str) -> Result<raw::HolderSecret<'_>> {
        self.0 = SecretBytes(raw::HolderSecret::from_bytes(&self.0)?.serving(name)?.to_bytes());
        Ok(raw::HolderSecret::from_bytes(&self.0)?)
    }
}

/// A credential that waits for the issuer's response.
pub struct PendingCredential {
    pub(super) key: IssuerPublicKey,
    pub(super) state: HolderState,
}

impl PendingCredential {
    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(key: &IssuerPublicKey, bytes: &[u8]) -> Result<Self> {
        Ok(Self { key: key.clone(), state: HolderState::from_bytes(&key.expanded, true, bytes)? })
    }

    /// The stored form.
    pub fn to_bytes(&self) -> SecretBytes {
        SecretBytes(self.state.to_bytes(&self.key.expanded))
    }

    /// What to send to the issuer.
    pub fn request(&self) -> &[u8] {
        self.state.message()
    }

    /// Checks the issuer's response. After an error, it can be given another.
    pub fn finalize(&self, response: &[u8]) -> Result<Credential> {
        let key = &self.key.expanded;
        Credential::new(
            &self.key,
            HolderState::from_own_bytes(key, true, &self.to_bytes())?.finalize(key, response)?,
        )
    }
}

impl fmt::Debug for PendingCredential {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PendingCredential").field("key", &self.key).finish_non_exhaustive()
    }
}

/// Attributes that an issuer has signed. Whoever has its stored form can show it.
pub struct Credential {
    key: IssuerPublicKey,
    state: HolderState,
    attributes: Attributes,
}

impl Credential {
    fn new(key: &IssuerPublicKey, state: HolderState) -> Result<Self> {
        Ok(Self {
            attributes: Attributes::decode(&key.attributes(), &state.values)?,
            key: key.clone(),
            state,
        })
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(key: &IssuerPublicKey, bytes: &[u8]) -> Result<Self> {
        Self::new(key, HolderState::from_bytes(&key.expanded, false, bytes)?)
    }

    /// The stored form.
    pub fn to_bytes(&self) -> SecretBytes {
        SecretBytes(self.state.to_bytes(&self.key.expanded))
    }

    /// What the issuer signed.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    /// Proves a `policy` that has no rate limit. The showing verifies only under `context`.
    pub fn show(&self, policy: &Policy, context: &[u8]) -> Result<Showing> {
        if policy.has_rate_limit() {
            return Err(Error::invalid(
                "A policy with a rate limit needs a counter. Use show_with_counter().",
            ));
        }
        self.prove(policy, 0, context)
    }

    /// Proves a `policy` that has a rate limit. `counter` is below the limit, and using one twice in an epoch links the
    /// two showings.
    pub fn show_with_counter(&self, policy: &Policy, counter: u16, context: &[u8]) -> Result<Showing> {
        if !policy.has_rate_limit() {
            return Err(Error::invalid("Only a policy with a rate limit takes a counter. Use show()."));
        }
        self.prove(policy, counter, context)
    }

    fn prove(&self, policy: &Policy, counter: u16, context: &[u8]) -> Result<Showing> {
        let (key, attributes) = (&self.key.expanded, self.key.attributes());
        let (encoded, context) = (policy.encode(&attributes)?, within_limit("context", context)?);
        let parsed = raw::Policy::from_bytes(key.schema(), &encoded)?;
        if let Some(position) = self.state.first_unmet(&parsed) {
            let problem = "does not meet the policy, so there is no proof.";
            return Err(attribute_error(Code::Unsatisfied, &attributes[position].name, problem));
        }
        let showing::Showing { token, disclosed, tag } =
            with_randomness(|seed| showing::make(key, &self.state, &parsed, counter, context, seed))?;
        let disclosed = Attributes::decode(&policy.disclosed(&attributes), &disclosed)?;
        Ok(Showing { token, disclosed, tag: tag.try_into().ok() })
    }
}

impl fmt::Debug for Credential {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Credential").field("key", &self.key).finish_non_exhaustive()
    }
}
