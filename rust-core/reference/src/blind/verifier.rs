//! The verifier: Ver in Algorithm 2 of *PoMFRIT*.

use super::PublicKey;
use super::holder_key::showing_digest;
use super::relation::Relation;
use super::statement::{self, RAND_BYTES, TokenKind};
use crate::flaw::{Check, Flaw};
use crate::format::{HEADER_BYTES, Kind};
use crate::mayo::{self, PublicMap};
use crate::vole::Verifier;

/// A token and what it claims.
#[derive(Clone)]
pub struct Showing {
    /// The kind that the verifier expects.
    pub kind: TokenKind,
    /// The signed message.
    pub message: Vec<u8>,
    /// The verifier's context.
    pub context: Vec<u8>,
    /// Any bytes.
    pub token: Vec<u8>,
}

/// The serial of a valid showing.
pub fn verify(key: &PublicKey, showing: &Showing) -> Option<Vec<u8>> {
    verify_with_flaw(key, showing, Flaw::None)
}

/// The serial of a showing that a verifier with `flaw` takes for valid.
pub fn verify_with_flaw(key: &PublicKey, showing: &Showing, flaw: Flaw) -> Option<Vec<u8>> {
    let (header, body) = showing.token.split_at_checked(HEADER_BYTES)?;
    flaw.require(Check::Header, header == key.params.header(Kind::Token))?;
    let (rand, mut proof) = body.split_at_checked(RAND_BYTES)?;
    let (kind, holder_scheme) = (showing.kind, key.params.holder_key());
    flaw.require(Check::EmptyContext, kind != TokenKind::PrivacyPass || showing.context.is_empty())?;
    let (mut holder_key, mut signature) = (&[][..], &[][..]);
    if kind == TokenKind::HolderKey {
        (proof, signature) = proof.split_at(proof.len().checked_sub(holder_scheme.signature_bytes())?);
        (proof, holder_key) = proof.split_at(proof.len().checked_sub(PublicMap::key_bytes(&holder_scheme))?);
    }

    let transcript = statement::begin(key, kind, holder_key, &showing.message, rand, flaw);
    let mut verifier = Verifier::new(&key.params.proof, transcript, proof, flaw)?;
    let (serial, h) = statement::serial_and_h(key, &verifier.transcript);
    if kind == TokenKind::HolderKey {
        let digest = showing_digest(key, &serial, &showing.context, flaw);
        flaw.require(
            Check::HolderSignature,
            mayo::verify_digest(&holder_scheme, holder_key, &digest, signature),
        )?;
    }

    statement::append_showing(&mut verifier.transcript, kind, rand, &showing.context);
    let h = if flaw.skips(Check::HashedTarget) { vec![0; h.len()] } else { h };
    verifier.finish(|transcript, delta, q| {
        if flaw.skips(Check::Equation) { 0 } else { Relation::new(key, &h, transcript).evaluate(delta, q) }
    })?;
    Some(serial)
}
