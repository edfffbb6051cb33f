//! The holder.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use pqveil_schemes::blind::{self, HolderState};
use pqveil_schemes::blocks::format::Kind;

use super::IssuerPublicKey;
use crate::error::within_limit;
use crate::secret::with_randomness;
use crate::{Result, SecretBytes};

/// A pending credential and its credentials share one state, so that none can forget a response or a showing.
#[derive(Clone)]
struct Holding {
    key: IssuerPublicKey,
    state: Arc<Mutex<HolderState>>,
}

impl Holding {
    fn new(key: &IssuerPublicKey, state: HolderState) -> Self {
        Self { key: key.clone(), state: Arc::new(state.into()) }
    }

    fn state(&self) -> MutexGuard<'_, HolderState> {
        self.state.lock().expect("a state that no panic has left half changed")
    }

    fn to_bytes(&self, kind: Kind) -> SecretBytes {
        SecretBytes(self.state().to_bytes(&self.key.expanded, kind))
    }
}

impl fmt::Debug for Holding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Holding").field("key", &self.key).finish_non_exhaustive()
    }
}

/// A credential that waits for the issuer's response.
#[derive(Debug)]
pub struct PendingCredential {
    holding: Holding,
    request: Vec<u8>,
}

impl PendingCredential {
    pub(super) fn new(key: &IssuerPublicKey, state: HolderState) -> Self {
        Self { request: state.request(&key.expanded), holding: Holding::new(key, state) }
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(key: &IssuerPublicKey, bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(key, HolderState::from_bytes(&key.expanded, Kind::PendingCredential, bytes)?))
    }

    /// The stored form.
    pub fn to_bytes(&self) -> SecretBytes {
        self.holding.to_bytes(Kind::PendingCredential)
    }

    /// What to send to the issuer.
    pub fn request(&self) -> &[u8] {
        &self.request
    }

    /// Checks the issuer's response. After an error, it can be given another.
    pub fn finalize(&self, response: &[u8]) -> Result<Credential> {
        blind::finalize(&self.holding.key.expanded, &mut self.holding.state(), response)?;
        Ok(Credential(self.holding.clone()))
    }
}

/// A signed message, from which its holder makes a token.
#[derive(Debug)]
pub struct Credential(Holding);

impl Credential {
    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(key: &IssuerPublicKey, bytes: &[u8]) -> Result<Self> {
        Ok(Self(Holding::new(key, HolderState::from_bytes(&key.expanded, Kind::Credential, bytes)?)))
    }

    /// The stored form. Under a tracing key, store it again after [`Self::show`] and before the token is sent.
    pub fn to_bytes(&self) -> SecretBytes {
        self.0.to_bytes(Kind::Credential)
    }

    /// The message that it is on.
    pub fn message(&self) -> Vec<u8> {
        self.0.state().message().to_vec()
    }

    /// A token that verifies only under `context`. Under a tracing key, any other context is refused from then on.
    pub fn show(&self, context: &[u8]) -> Result<Vec<u8>> {
        let context = within_limit("context", context)?;
        with_randomness(|seed| blind::show(&self.0.key.expanded, &mut self.0.state(), context, seed))
    }
}
