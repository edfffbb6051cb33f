//! A credential's own MAYO key, which is our addition to PoMFRIT.
//!
//! h binds its public half, and its signature ties a showing to a context. The proof then never changes, so no number
//! of showings or copies gives a second proof on the credential's tree.

use pqveil_primitives::secret::Secret;

use super::secrets::Secrets;
use crate::Result;
use crate::blind::IssuerPublicKey;
use crate::blocks::trapdoor::{PublicMap, Trapdoor, standard};

/// Its public half names a token, so until the showing that is as secret as the rest.
pub struct HolderKey {
    seed: Secret<u8>,
    trapdoor: Trapdoor,
}

impl HolderKey {
    /// The key of a credential with these `secrets`.
    pub fn derive(secrets: &Secrets) -> Self {
        let seed = seed(secrets);
        Self { trapdoor: Trapdoor::from_seed(secrets.key.params().holder_key(), &seed), seed }
    }

    /// Its public half alone, which is all that a proof needs.
    pub fn derive_public(secrets: &Secrets) -> Vec<u8> {
        Trapdoor::public_key_of(secrets.key.params().holder_key(), &seed(secrets))
    }

    pub fn public_key(&self) -> &[u8] {
        self.trapdoor.public_key()
    }

    /// With no randomizer, so that one context gives one token.
    pub fn sign(&self, issuer: &IssuerPublicKey, serial: &[u8], context: &[u8]) -> Result<Vec<u8>> {
        standard::sign_digest(&self.trapdoor, &self.seed, &digest(issuer, serial, context), &[])
    }
}

fn seed(secrets: &Secrets) -> Secret<u8> {
    secrets.derive("holder key", secrets.key.params().holder_key().seed_bytes)
}

/// What ends a token with a holder key.
pub struct Endorsement<'a> {
    pub public_key: &'a [u8],
    signature: &'a [u8],
}

impl<'a> Endorsement<'a> {
    /// Reads what follows a proof. [`Self::is_for`] checks the signature's length.
    pub fn read(issuer: &IssuerPublicKey, bytes: &'a [u8]) -> Option<Self> {
        let (public_key, signature) =
            bytes.split_at_checked(issuer.params().holder_key().public_key_bytes())?;
        Some(Self { public_key, signature })
    }

    #[must_use]
    pub fn is_for(&self, issuer: &IssuerPublicKey, serial: &[u8], context: &[u8]) -> bool {
        let map = PublicMap::expand(issuer.params().holder_key(), self.public_key);
        standard::verify_digest(&map, &digest(issuer, serial, context), self.signature)
    }
}

/// A MAYO signature does not bind its public key. This one does, through the serial.
fn digest(issuer: &IssuerPublicKey, serial: &[u8], context: &[u8]) -> Vec<u8> {
    let mut showing = issuer.name.transcript("pqveil/2/blind/showing");
    showing.append("serial", serial).append("context", context).digest("digest")
}
