//! A credential's own MAYO key, whose signature ties a showing to its context.

use super::PublicKey;
use crate::flaw::Flaw;
use crate::mayo;

/// A key pair.
#[derive(Clone)]
pub struct HolderKey {
    params: mayo::Params,
    seed: Vec<u8>,
    /// What a token carries.
    pub public: Vec<u8>,
}

impl HolderKey {
    /// The key of `seed`, for a credential of `issuer`.
    pub fn new(issuer: &PublicKey, seed: &[u8]) -> Self {
        let params = issuer.params.holder_key();
        Self { params, seed: seed.to_vec(), public: mayo::keygen(&params, seed) }
    }

    /// What ends a token: the public key, and its signature on a [`showing_digest`].
    pub fn endorse(&self, digest: &[u8]) -> Vec<u8> {
        [self.public.clone(), mayo::sign_digest(&self.params, &self.seed, digest, &[]).0].concat()
    }
}

/// What a holder's key signs.
pub fn showing_digest(issuer: &PublicKey, serial: &[u8], context: &[u8], flaw: Flaw) -> Vec<u8> {
    let mut showing = issuer.flawed_transcript("pqveil/2/blind/showing", flaw);
    showing.append("serial", serial).append("context", context).digest("digest")
}
